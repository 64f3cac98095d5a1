package mock

import (
	"cmp"
	"strings"
)

type object = map[string]any

// wireRequest covers every protocol. A request has the fields of one.
type wireRequest struct {
	Model string
	Tools any
	// The system prompt.
	System, Instructions, SystemInstruction any
	// The conversation.
	Messages, Input, Contents any
}

func (w *wireRequest) request(calls map[string]*Call) *Request {
	r := &requestReader{calls: calls}
	r.addTools("", w.Tools)
	if instruction, ok := w.SystemInstruction.(object); ok {
		r.add(Message{Role: "system"}, instruction["parts"])
	}
	r.add(Message{Role: "system"}, []any{w.System, w.Instructions})
	r.add(Message{Role: "user"}, []any{w.Messages, w.Input, w.Contents})
	return &r.Request
}

type requestReader struct {
	Request
	calls map[string]*Call
}

// add takes content as a string, a block, or a list of either. Each text in it
// is added as a message like m.
func (r *requestReader) add(m Message, content any) {
	switch content := content.(type) {
	case string:
		m.Text = content
		r.Messages = append(r.Messages, m)
	case []any:
		for _, block := range content {
			r.add(m, block)
		}
	case object:
		r.addBlock(m, content)
	}
}

func (r *requestReader) addBlock(m Message, block object) {
	if role := stringAt(block, "role"); role != "" {
		m.Role = role
	}
	id := cmp.Or(stringAt(block, "tool_use_id"), stringAt(block, "tool_call_id"), stringAt(block, "call_id"))
	if response, ok := block["functionResponse"].(object); ok {
		// A client may put the tool's name before the ID.
		id = stringAt(response, "id")
		id = id[max(strings.Index(id, callPrefix), 0):]
		m.Role, block = "tool", object{"output": response["response"]}
	}
	if id != "" || block["type"] == "tool_result" {
		m.Role, m.Answers = "tool", r.calls[id]
	}
	r.addTools("", block["tools"])
	for _, key := range []string{"text", "content", "encrypted_content", "parts", "output", "error"} {
		r.add(m, block[key])
	}
}

// addTools takes a tool, or a list or namespace of them.
func (r *requestReader) addTools(namespace string, tools any) {
	switch tools := tools.(type) {
	case []any:
		for _, tool := range tools {
			r.addTools(namespace, tool)
		}
	case object:
		switch {
		case tools["tools"] != nil:
			r.addTools(stringAt(tools, "name")+".", tools["tools"])
		case tools["function"] != nil, tools["functionDeclarations"] != nil:
			r.addTools(namespace, []any{tools["function"], tools["functionDeclarations"]})
		default:
			r.Tools = append(r.Tools, namespace+cmp.Or(stringAt(tools, "name"), stringAt(tools, "type")))
			if stringAt(tools, "name") == "exec" {
				r.addScriptTools(stringAt(tools, "description"))
			}
		}
	}
}

// addScriptTools takes those that Codex offers to a script, each under a heading in the
// description of the tool that runs it.
func (r *requestReader) addScriptTools(description string) {
	for line := range strings.Lines(description) {
		if heading, found := strings.CutPrefix(line, "### `"); found {
			name, _, _ := strings.Cut(heading, "`")
			r.Tools = append(r.Tools, name)
		}
	}
}

func stringAt(o object, key string) string {
	s, _ := o[key].(string)
	return s
}
