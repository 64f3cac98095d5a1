package mock

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
)

// wireRequest covers both protocols.
type wireRequest struct {
	Model    string
	System   any
	Messages []struct {
		Role    string
		Content any
	}
	Tools []struct {
		Name     string
		Function struct{ Name string }
	}
}

func (w *wireRequest) request() *Request {
	r := &Request{}
	r.add("system", w.System)
	for _, m := range w.Messages {
		r.add(m.Role, m.Content)
	}
	for _, tool := range w.Tools {
		r.Tools = append(r.Tools, cmp.Or(tool.Name, tool.Function.Name))
	}
	return r
}

// add takes content as a string or as a list of blocks.
func (r *Request) add(role string, content any) {
	switch content := content.(type) {
	case string:
		r.Messages = append(r.Messages, Message{role, content})
	case []any:
		for _, block := range content {
			r.add(role, block)
		}
	case object:
		r.add(role, content["text"])
		r.add("tool", content["content"])
	}
}

type object = map[string]any

// stream writes one reply as server-sent events.
type stream struct {
	w         io.Writer
	id, model string
}

func marshal(v any) string {
	data, _ := json.Marshal(v) // Only strings, numbers and their containers get here.
	return string(data)
}

func (s *stream) anthropic(reply Reply) {
	event := func(kind string, data object) {
		data["type"] = kind
		fmt.Fprintf(s.w, "event: %s\ndata: %s\n\n", kind, marshal(data))
	}
	block := func(i int, start, delta object) {
		event("content_block_start", object{"index": i, "content_block": start})
		event("content_block_delta", object{"index": i, "delta": delta})
		event("content_block_stop", object{"index": i})
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	event("message_start", object{"message": object{
		"id": "msg_" + s.id, "type": "message", "role": "assistant", "model": s.model, "content": []any{}, "usage": usage,
	}})
	stop := "tool_use"
	if reply.Calls == nil {
		stop = "end_turn"
		block(0, object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply.Text})
	}
	for i, call := range reply.Calls {
		block(i, object{"type": "tool_use", "id": fmt.Sprint("toolu_", s.id, "_", i), "name": call.Tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": marshal(call.Input)})
	}
	event("message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	event("message_stop", object{})
}

func (s *stream) openAI(reply Reply) {
	delta, stop := object{"role": "assistant", "content": reply.Text}, "stop"
	var calls []object
	for i, call := range reply.Calls {
		calls = append(calls, object{
			"index": i, "id": fmt.Sprint("call_", s.id, "_", i), "type": "function",
			"function": object{"name": call.Tool, "arguments": marshal(call.Input)},
		})
		delta["tool_calls"], stop = calls, "tool_calls"
	}
	fmt.Fprintf(s.w, "data: %s\n\ndata: [DONE]\n\n", marshal(object{
		"id": s.id, "object": "chat.completion.chunk", "model": s.model,
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": stop}},
	}))
}
