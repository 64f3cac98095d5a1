// Package mock is a scripted model on loopback. It speaks enough of Anthropic's
// Messages API and of OpenAI's Chat Completions for a client to run an agent.
package mock

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// Request is what a client sent, in either protocol.
type Request struct {
	Messages []Message // The system prompt is the first.
	Tools    []string
}

// Message is one text of a request. A tool's result has the role "tool".
type Message struct{ Role, Text string }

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

// Reply is the model's turn: tool calls if there are any, or else the text.
type Reply struct {
	Text  string
	Calls []Call
}

// Call is a use of a tool.
type Call struct {
	Tool  string
	Input map[string]any
}

// Server is a running mock.
type Server struct {
	URL string

	http   *http.Server
	mu     sync.Mutex
	script func(*Request) Reply
	ids    int
}

// Start serves script, which is called for one request at a time.
func Start(script func(*Request) Reply) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + listener.Addr().String(), script: script}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/messages", s.serve((*stream).anthropic))
	routes.HandleFunc("POST /v1/chat/completions", s.serve((*stream).openAI))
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
		var body wireRequest
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.mu.Lock()
		s.ids++
		reply, id := s.script(body.request()), fmt.Sprint("mock", s.ids)
		s.mu.Unlock()
		w.Header().Set("Content-Type", "text/event-stream")
		answer(&stream{w, id, body.Model}, reply)
	}
}
