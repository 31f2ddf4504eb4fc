package tui

import (
	"charm.land/bubbles/v2/progress"
	"charm.land/lipgloss/v2"

	"github.com/sower/sower/mancala"
)

// Only the terminal's own palette is used, so that light and dark themes both work.
var (
	plain      = lipgloss.NewStyle()
	bold       = plain.Bold(true)
	faint      = plain.Faint(true)
	accent     = bold.Foreground(lipgloss.Yellow)
	errorStyle = bold.Foreground(lipgloss.Red)

	sideStyles = [2]lipgloss.Style{
		mancala.South: plain.Foreground(lipgloss.Cyan),
		mancala.North: plain.Foreground(lipgloss.Magenta),
	}
)

// ProgressBar draws a fraction from 0 to 1 as a bar and a percentage.
func ProgressBar(fraction float64) string {
	bar := progress.New(progress.WithWidth(28), progress.WithColors(lipgloss.Yellow), progress.WithFillCharacters('█', '░'))
	return bar.ViewAs(fraction)
}
