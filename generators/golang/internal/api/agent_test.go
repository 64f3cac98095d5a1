package api

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"testing"
)

var vision = Agent{Name: "vision", receipts: []string{"a/b@12345678"}, files: []string{"a/text.md", "a/image.png"}}

func TestDelegate(t *testing.T) {
	const right, wrong = "SKILLS_ECHO: a/b@12345678\nTwo.", "No idea."
	for _, test := range []struct {
		replies []string
		report  string
	}{
		{[]string{right}, "Two."},
		{[]string{wrong, right}, "Two."},
		{[]string{wrong, wrong}, ""},
	} {
		asked := 0
		report, err := vision.Delegate("Count.", func(string) (string, error) {
			asked++
			return test.replies[asked-1], nil
		})
		if report != test.report || asked != len(test.replies) {
			t.Errorf("%q: got %q after %d replies", test.replies, report, asked)
		}
		if _, failed := errors.AsType[*HandoffError](err); failed != (report == "") {
			t.Errorf("%q: got the error %v", test.replies, err)
		}
	}
}

func TestDelegateWithRetries(t *testing.T) {
	for retries := -1; retries < 3; retries++ {
		asked := 0
		_, err := vision.DelegateWithRetries("Count.", retries, func(string) (string, error) {
			asked++
			return strconv.Itoa(asked), nil
		})
		e, refused := errors.AsType[*HandoffError](err)
		if err == nil || asked != retries+1 || refused != (retries >= 0) || refused && e.Reply != strconv.Itoa(asked) {
			t.Errorf("%d retries: got %#v after %d replies", retries, err, asked)
		}
	}
}

func TestDelegateReturnsTheErrorOfRun(t *testing.T) {
	for failing := range 2 {
		asked := -1
		_, err := vision.Delegate("Count.", func(string) (string, error) {
			asked++
			if asked == failing {
				return "", fs.ErrClosed
			}
			return "No idea.", nil
		})
		if !errors.Is(err, fs.ErrClosed) || asked != failing {
			t.Errorf("got %v after call %d", err, asked)
		}
	}
}

func TestTheErrorHasTheIDs(t *testing.T) {
	e, ok := errors.AsType[*HandoffError](vision.VerifyReceipts([]string{"a/b@00000000", "c/d@12345678"}))
	if !ok || !slices.Equal(slices.Concat(e.Missing, e.Stale, e.Unexpected), []string{"a/b", "c/d"}) {
		t.Errorf("got %+v", e)
	}
}

func TestReadFile(t *testing.T) {
	handoffFiles = map[string]handoffFile{
		"a/text.md":   {parts: []string{"one\r\n", "two"}},
		"a/image.png": {binary: true, parts: []string{"AP", "8="}},
		"b/other.md":  {parts: []string{"another agent's"}},
	}
	for name, want := range map[string]string{"a/text.md": "one\r\ntwo", "./a/x/../image.png": "\x00\xff"} {
		if got, err := vision.ReadFile(name); string(got) != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "a", "/a/text.md", "../a/text.md", "b/other.md"} {
		if _, err := vision.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestWithPromptLeavesOutEmptyParts(t *testing.T) {
	if got := (Agent{}).withPrompt("Be brief.").SystemPrompt; got != "Be brief." {
		t.Errorf("got %q", got)
	}
	if got := (Agent{Handshake: "h"}).withPrompt("", "a", "b").SystemPrompt; got != "h\n\na\n\nb" {
		t.Errorf("got %q", got)
	}
}
