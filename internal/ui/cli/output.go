package cli

import (
	"encoding/json"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// addJSONFlag adds --json.
func addJSONFlag(command *cobra.Command) *bool {
	return command.Flags().Bool("json", false, "print the result as one line of JSON")
}

// printJSON writes a result as one line.
func (p *program) printJSON(result any) error {
	encoder := json.NewEncoder(p.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// printLines writes a result, with its styles only where they are wanted.
func (p *program) printLines(lines ...string) error {
	_, err := io.WriteString(styled(p.stdout), strings.Join(lines, "\n")+"\n")
	return err
}

// styled returns a writer that drops the styles that a file should not get.
func styled(file *os.File) io.Writer {
	if !isLively(file) {
		return &colorprofile.Writer{Forward: file, Profile: colorprofile.NoTTY}
	}
	return colorprofile.NewWriter(file, os.Environ())
}

// isTerminal reports whether a file is a terminal that can move its cursor.
func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// isLively reports whether colour and animation are wanted on a file.
func isLively(file *os.File) bool { return isTerminal(file) && os.Getenv("NO_COLOR") == "" }

// widthOf returns the columns of a terminal, or 80 for any other file.
func widthOf(file *os.File) int {
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// withSign writes a lead or a value: +2, 0 or -2.
func withSign(number int) string {
	if number > 0 {
		return "+" + strconv.Itoa(number)
	}
	return strconv.Itoa(number)
}

// roughly rounds a duration to the digits that are worth reading.
func roughly(d time.Duration) time.Duration {
	switch {
	case d >= 10*time.Second:
		return d.Round(time.Second)
	case d >= time.Second:
		return d.Round(100 * time.Millisecond)
	case d >= 10*time.Millisecond:
		return d.Round(time.Millisecond)
	}
	return d.Round(10 * time.Microsecond)
}
