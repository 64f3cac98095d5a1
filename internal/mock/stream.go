package mock

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

const callPrefix = "call_mock"

// stream writes one reply as server-sent events. It has a method for each protocol.
type stream struct {
	w         io.Writer
	id, model string
}

func (s *stream) callID(i int) string { return fmt.Sprint("call_", s.id, "_", i) }

func (s *stream) send(data object) { fmt.Fprintf(s.w, "data: %s\n\n", marshal(data)) }

func (s *stream) sendEvent(kind string, data object) {
	data["type"] = kind
	fmt.Fprintf(s.w, "event: %s\n", kind)
	s.send(data)
}

func marshal(v any) string {
	data, _ := json.Marshal(v) // Only strings, numbers and their containers get here.
	return string(data)
}

func (s *stream) messages(reply Reply) {
	block := func(i int, start, delta object) {
		s.sendEvent("content_block_start", object{"index": i, "content_block": start})
		s.sendEvent("content_block_delta", object{"index": i, "delta": delta})
		s.sendEvent("content_block_stop", object{"index": i})
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	s.sendEvent("message_start", object{"message": object{
		"id": "msg_" + s.id, "type": "message", "role": "assistant", "model": s.model, "content": []any{}, "usage": usage,
	}})
	stop := "tool_use"
	if reply.Calls == nil {
		stop = "end_turn"
		block(0, object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply.Text})
	}
	for i, call := range reply.Calls {
		block(i, object{"type": "tool_use", "id": s.callID(i), "name": call.Tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": marshal(call.Input)})
	}
	s.sendEvent("message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	s.sendEvent("message_stop", object{})
}

func (s *stream) chatCompletion(reply Reply) {
	delta, stop := object{"role": "assistant", "content": reply.Text}, "stop"
	var calls []object
	for i, call := range reply.Calls {
		calls = append(calls, object{
			"index": i, "id": s.callID(i), "type": "function",
			"function": object{"name": call.Tool, "arguments": marshal(call.Input)},
		})
		delta["tool_calls"], stop = calls, "tool_calls"
	}
	s.send(object{
		"id": s.id, "object": "chat.completion.chunk", "model": s.model,
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": stop}},
	})
	_, _ = io.WriteString(s.w, "data: [DONE]\n\n") // The client may be gone.
}

func (s *stream) response(reply Reply) {
	if reply.Calls == nil {
		s.sendEvent("response.output_item.done", object{"item": object{
			"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": reply.Text}},
		}})
	}
	for i, call := range reply.Calls {
		item := object{"type": "function_call", "call_id": s.callID(i), "name": call.Tool, "arguments": marshal(call.Input)}
		if namespace, name, ok := strings.Cut(call.Tool, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
		s.sendEvent("response.output_item.done", object{"item": item})
	}
	s.sendEvent("response.completed", object{"response": object{"id": s.id}})
}

func (s *stream) generatedContent(reply Reply) {
	var parts []object
	if reply.Calls == nil {
		parts = []object{{"text": reply.Text}}
	}
	for i, call := range reply.Calls {
		parts = append(parts, object{"functionCall": object{"id": s.callID(i), "name": call.Tool, "args": call.Input}})
	}
	s.send(object{"candidates": []object{{"content": object{"role": "model", "parts": parts}, "finishReason": "STOP"}}})
}
