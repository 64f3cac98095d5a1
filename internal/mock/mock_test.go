package mock

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

// Each body has a system prompt, a user's text, a tool, and the result of the
// mock's first call.
var protocols = []struct{ path, body, tool, text, call string }{
	{
		"/v1/messages",
		`{"system": [{"text": "s"}], "tools": [{"name": "run"}], "messages": [{"role": "user", "content": [
		  {"text": "u"}, {"type": "tool_result", "tool_use_id": "call_mock1_0", "content": [{"text": "r"}]}]}]}`,
		"run", `"text":"hello"`, `"partial_json":"{\"n\":1}"`,
	},
	{
		"/v1/chat/completions",
		`{"tools": [{"function": {"name": "run"}}], "messages": [{"role": "system", "content": "s"},
		  {"role": "user", "content": "u"}, {"role": "tool", "tool_call_id": "call_mock1_0", "content": "r"}]}`,
		"run", `"content":"hello"`, `"arguments":"{\"n\":1}","name":"run"`,
	},
	{
		"/v1/responses",
		`{"instructions": "s", "tools": [{"name": "kit", "tools": [{"name": "run"}]}], "input": [
		  {"role": "user", "content": [{"text": "u"}]}, {"call_id": "call_mock1_0", "output": "r"}]}`,
		"kit.run", `"text":"hello"`, `"name":"run","namespace":"kit"`,
	},
	{
		"/v1beta/models/m:streamGenerateContent",
		`{"systemInstruction": {"role": "user", "parts": [{"text": "s"}]}, "tools": [{"functionDeclarations": [{"name": "run"}]}],
		  "contents": [{"role": "user", "parts": [{"text": "u"}, {"functionResponse": {"id": "run__call_mock1_0", "response": {"output": "r"}}}]}]}`,
		"run", `"text":"hello"`, `"args":{"n":1}`,
	},
}

func TestProtocols(t *testing.T) {
	for _, test := range protocols {
		t.Run(test.path, func(t *testing.T) {
			requests, replies := make(chan *Request, 2), make(chan Reply, 2)
			server, err := Start(func(r *Request) Reply {
				requests <- r
				return <-replies
			})
			testkit.Must(t, err)
			defer server.Close()
			calls := []Call{{Tool: test.tool, Input: map[string]any{"n": 1}}}
			replies <- Reply{Calls: calls}
			replies <- Reply{Text: "hello"}
			for _, want := range []string{test.call, test.text} {
				if _, stream := post(t, server.URL+test.path, test.body); !strings.Contains(stream, want) {
					t.Fatalf("no %s in\n%s", want, stream)
				}
			}
			<-requests
			got := <-requests
			want := []Message{{"system", "s", nil}, {"user", "u", nil}, {"tool", "r", &calls[0]}}
			if !slices.Equal(got.Messages, want) || !slices.Equal(got.Tools, []string{test.tool}) {
				t.Errorf("got %v and the tools %v, want %v", got.Messages, got.Tools, want)
			}
			if got.Text() != "s\nu\nr" || got.Text("user") != "u" || got.Result(&calls[0]) != "r" {
				t.Errorf("wrong texts for %v", got.Messages)
			}
			if status, _ := post(t, server.URL+test.path, "{"); status != http.StatusBadRequest {
				t.Errorf("status %d for a broken request", status)
			}
		})
	}
}

func post(t *testing.T, url, body string) (status int, stream string) {
	t.Helper()
	response, err := http.Post(url, "application/json", strings.NewReader(body))
	testkit.Must(t, err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	testkit.Must(t, err)
	return response.StatusCode, string(data)
}
