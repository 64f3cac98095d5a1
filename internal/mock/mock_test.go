package mock

import (
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/skillgen/skillgen/internal/testkit"
)

func TestBothProtocols(t *testing.T) {
	want := &Request{Messages: []Message{{"system", "s"}, {"user", "u"}, {"tool", "r"}}, Tools: []string{"run"}}
	for _, test := range []struct{ path, body, text, call string }{
		{
			"/v1/messages",
			`{"system": [{"text": "s"}], "tools": [{"name": "run"}],
			  "messages": [{"role": "user", "content": [{"text": "u"}, {"type": "tool_result", "content": [{"text": "r"}]}]}]}`,
			`"stop_reason":"end_turn"`, `"stop_reason":"tool_use"`,
		},
		{
			"/v1/chat/completions",
			`{"tools": [{"function": {"name": "run"}}],
			  "messages": [{"role": "system", "content": "s"}, {"role": "user", "content": "u"}, {"role": "tool", "content": "r"}]}`,
			`"finish_reason":"stop"`, `"finish_reason":"tool_calls"`,
		},
	} {
		requests, replies := make(chan *Request, 1), make(chan Reply, 1)
		server, err := Start(func(r *Request) Reply { requests <- r; return <-replies })
		testkit.Must(t, err)
		defer server.Close()
		exchange := func(reply Reply, parts ...string) {
			replies <- reply
			_, stream := post(t, server.URL+test.path, test.body)
			for _, part := range parts {
				if !strings.Contains(stream, part) {
					t.Fatalf("%s: no %s in\n%s", test.path, part, stream)
				}
			}
			if got := <-requests; !reflect.DeepEqual(got, want) || got.Text() != "s\nu\nr" || got.Text("user") != "u" {
				t.Errorf("%s: got %v, want %v", test.path, got, want)
			}
		}
		exchange(Reply{Text: "hello"}, test.text, `"hello"`)
		exchange(Reply{Calls: []Call{{"run", map[string]any{"n": 1}}}}, test.call, `"name":"run"`, `"{\"n\":1}"`)
		if status, _ := post(t, server.URL+test.path, "{"); status != http.StatusBadRequest {
			t.Errorf("%s: status %d for a broken request", test.path, status)
		}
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
