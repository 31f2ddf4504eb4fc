package outside

import "testing"

func TestOutputTailKeepTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"Missing required subcommand\nUsage: engine [-h]\nPlays Oware\n  -h  Help\nCommands:\n  service\nSee the manual\n": "Missing required subcommand / Plays Oware / Commands: / See the manual",
		"Exception in thread main\n\tat Engine.run\n": "Exception in thread main",
	} {
		var kept OutputTail
		if _, _ = kept.Write([]byte(text)); kept.String() != want {
			t.Errorf("got %q, want %q", kept.String(), want)
		}
	}
}
