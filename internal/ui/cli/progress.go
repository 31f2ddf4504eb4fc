package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/internal/ui/tui"
)

// A quick command shows no progress at all, and a log gets only a few lines.
const (
	redrawEvery = 200 * time.Millisecond
	logEvery    = 15 * time.Second
)

// progressBar shows on standard error how far a long job has come: as a bar on a
// terminal, and as a plain line now and then anywhere else. Any goroutine may use it.
type progressBar struct {
	out    io.Writer
	lively bool
	width  int

	mutex sync.Mutex
	last  time.Time
	drawn bool
}

func (p *program) newProgressBar() *progressBar {
	return &progressBar{out: styled(p.stderr), lively: isLively(p.stderr), width: widthOf(p.stderr), last: time.Now()}
}

// due reports whether an update would be shown, for a caller whose text costs time.
func (p *progressBar) due() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.dueLocked()
}

func (p *progressBar) dueLocked() bool {
	since := time.Since(p.last)
	return since >= logEvery || p.lively && since >= redrawEvery
}

// update may be called as often as is handy. A negative fraction means that the
// size of the job is unknown.
func (p *progressBar) update(fraction float64, detail string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.dueLocked() {
		return
	}
	p.last = time.Now()
	if !p.lively {
		if fraction >= 0 {
			detail = fmt.Sprintf("%3.0f%% %s", 100*fraction, detail)
		}
		fmt.Fprintln(p.out, detail)
		return
	}
	if fraction >= 0 {
		detail = tui.ProgressBar(fraction) + " " + detail
	}
	fmt.Fprint(p.out, "\r"+ansi.Truncate(detail, p.width-1, "…")+ansi.EraseLineRight)
	p.drawn = true
}

// clear takes the bar away. Call it before printing anything else.
func (p *progressBar) clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.drawn {
		fmt.Fprint(p.out, "\r"+ansi.EraseLineRight)
		p.drawn = false
	}
}
