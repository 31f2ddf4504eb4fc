package outside

import "testing"

func TestLastWordsKeepTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"Missing required subcommand\nUsage: engine [-h]\nPlays Oware\n  -h  Help\nCommands:\n  service\nSee the manual\n": "Missing required subcommand / Plays Oware / Commands: / See the manual",
		"Exception in thread main\n\tat Engine.run\n": "Exception in thread main",
	} {
		var said LastWords
		if _, _ = said.Write([]byte(text)); said.String() != want {
			t.Errorf("got %q, want %q", said.String(), want)
		}
	}
}
