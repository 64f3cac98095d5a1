// Package mock is a scripted model on loopback. It speaks enough of four
// protocols for a client to run an agent: Anthropic's Messages, OpenAI's Chat
// Completions and Responses, and Google's GenerateContent.
package mock

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/skillgen/skillgen/generators"
)

// Request is what a client sent, in any protocol.
type Request struct {
	Messages []Message // The system prompt is the first.
	Tools    []string  // Those that it offers the model.
	Body     []byte    // The JSON as it came.
}

// Message is one text of a request. A tool's result has the role "tool".
type Message struct {
	Role, Text string
	Answers    *Call // Of a tool's result: the element of an earlier [Reply.Calls].
}

// Text joins the texts of the given roles, or of all.
func (r *Request) Text(roles ...string) string {
	var texts []string
	for _, m := range r.Messages {
		if roles == nil || slices.Contains(roles, m.Role) {
			texts = append(texts, m.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Result returns what the client answered to call, which points into the Calls
// of an earlier [Reply].
func (r *Request) Result(call *Call) string {
	var texts []string
	for _, m := range r.Messages {
		if m.Answers == call {
			texts = append(texts, m.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Reply is the model's turn: tool calls if there are any, or else the text.
type Reply struct {
	Text  string
	Calls []Call
	After <-chan struct{} // If set, the reply waits for it. Other requests go on.
}

// Call is a use of a tool.
type Call = generators.Call

// Server is a running mock.
type Server struct {
	URL string

	http    *http.Server
	mu      sync.Mutex
	script  func(*Request) Reply
	replies int
	calls   map[string]*Call // By ID.
}

// Start serves script, which is called for one request at a time.
func Start(script func(*Request) Reply) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + listener.Addr().String(), script: script, calls: map[string]*Call{}}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/messages", s.serve((*stream).messages))
	routes.HandleFunc("POST /v1/chat/completions", s.serve((*stream).chatCompletion))
	routes.HandleFunc("POST /v1/responses", s.serve((*stream).response))
	routes.HandleFunc("POST /v1beta/models/{method}", s.serve((*stream).generatedContent))
	s.http = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // It ends with Close.
	return s, nil
}

// Close stops the server. The script is not running, and never will, once it returns.
func (s *Server) Close() {
	_ = s.http.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = func(*Request) Reply { return Reply{} }
}

func (s *Server) serve(answer func(*stream, Reply)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if method := r.PathValue("method"); method != "" && !strings.HasSuffix(method, ":streamGenerateContent") {
			http.NotFound(w, r)
			return
		}
		var wire wireRequest
		body, err := io.ReadAll(r.Body)
		if err == nil {
			err = json.Unmarshal(body, &wire)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		out := &stream{w: w, model: wire.Model}
		reply := s.ask(&wire, body, out)
		if reply.After != nil {
			select {
			case <-reply.After:
			case <-r.Context().Done():
				return
			}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		answer(out, reply)
	}
}

// ask runs the script, gives out its ID, and remembers the reply's calls.
func (s *Server) ask(wire *wireRequest, body []byte, out *stream) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	request := wire.request(s.calls)
	request.Body = body
	reply := s.script(request)
	s.replies++
	out.id = fmt.Sprint("mock", s.replies)
	for i := range reply.Calls {
		s.calls[out.callID(i)] = &reply.Calls[i]
	}
	return reply
}
