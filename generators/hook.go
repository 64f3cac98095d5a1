package generators

// HookHandler is a [Generator] that answers its client's hook events. The
// entries that it generates call `skillgen hook TARGET`, which comes here.
//
// The handler parses the event and writes the answer. skillgen does the checks,
// counts the turns, and keeps failures between events:
//
//	func (Generator) HandleHook(input []byte, open generators.OpenSession) (any, error) {
//		var event struct{ Session, Agent, Report string }
//		if err := json.Unmarshal(input, &event); err != nil {
//			return nil, err
//		}
//		failure := open(event.Session).CheckReport(event.Agent, event.Report)
//		return map[string]string{"tellParent": failure}, nil
//	}
//
// To put entries into a JSON file that it shares with the user, the generator
// implements [Merger] and returns a [MergeFile]. Package copilot is a full example.
type HookHandler interface {
	// HandleHook answers one event, which is what the client wrote to standard
	// input. The answer is printed as JSON; nil prints {}. An error is only a
	// warning, because a hook must never block a client by accident.
	HandleHook(event []byte, open OpenSession) (answer any, err error)
}

// OpenSession returns the checks for the client's session with the given ID. The
// project is the nearest one with a lock file, from the first of dirs that has
// one, or else from the working directory. Empty dirs are skipped.
type OpenSession func(id string, dirs ...string) HookSession

// HookSession checks handoffs against the lock file. A failure is a message for
// the parent agent, and is "" when all is well. An agent that the lock file does
// not list for the target passes every check, and one without receipts passes
// those of its echo.
//
// Each event is a process of its own. What one keeps is there for the later
// events of the same session.
type HookSession interface {
	// Agents returns the names of the target's agents.
	Agents() []string
	// CheckSpawn checks the files that the client is about to preload.
	CheckSpawn(agent string) (failure string)
	// CheckReport checks the echo in an agent's whole report.
	CheckReport(agent, report string) (failure string)
	// CheckStop checks the echo of an agent that can still be given a turn. The
	// first wrong echo of a run gives retry, which is what to tell the agent. The
	// second gives a failure.
	CheckStop(stop Stop) (retry, failure string)

	// Keep stores a run's failure, for an event whose answer reaches the parent.
	Keep(run, failure string)
	// TakeKept removes and returns the failures that were kept.
	TakeKept() (failures []string)
	// End forgets a run that is over. It returns the failure that was kept for it,
	// or that of a retry for which the agent had no turn left.
	End(run string) (failure string)
}

// Stop is a sub-agent that has finished a turn.
type Stop struct {
	Agent  string
	Run    string // The client's ID for this run of the agent, if it has one.
	Report string
	// Retried says whether a hook has already given this run another turn. It is
	// nil if the client does not say.
	Retried *bool
}
