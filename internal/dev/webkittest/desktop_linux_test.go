package webkittest

import (
	"bufio"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sower/sower/internal/dev/browserkit"
)

var check = browserkit.Check

// desktop is a virtual screen and an empty home folder, so that a browser sees nothing of the
// person who runs the tests.
type desktop struct {
	t            *testing.T
	home, screen string
	browser      string   // the path of MiniBrowser
	browserFlags []string // which keep it to loopback
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	if testing.Short() {
		t.Skip("the tests in WebKit are not short")
	}
	browsers, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser") // the pattern is well formed
	_, noDriver := exec.LookPath("WebKitWebDriver")
	_, noScreen := exec.LookPath("Xvfb")
	if len(browsers) == 0 || noDriver != nil || noScreen != nil {
		browserkit.SkipUnlessCI(t, errors.New("WebKit was not found; install webkit2gtk-driver and xvfb"))
	}
	// Whatever is not for 127.0.0.1 comes to this proxy, and goes no further.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the browser asked for %s", r.RequestURI)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	// The browser's helpers may still be writing as they die, which would fail t.TempDir's cleanup.
	home, err := os.MkdirTemp("", "sower-webkit") //nolint:usetesting // see above
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	d := &desktop{t: t, home: home, browser: browsers[0], browserFlags: []string{"--proxy=" + proxy.URL, "--ignore-host=127.0.0.1"}}

	// Xvfb chooses a free display, and prints its number when it is ready.
	xvfb := d.command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x1024x24", "-extension", "GLX")
	xvfb.Stdout = nil
	output, err := xvfb.StdoutPipe()
	check(t, err)
	d.start(xvfb, syscall.SIGTERM) // which lets it remove its socket
	number, err := bufio.NewReader(output).ReadString('\n')
	check(t, err)
	d.screen = ":" + strings.TrimSpace(number)
	return d
}

// command prepares a program, whose output is shown if the test fails.
func (d *desktop) command(name string, args ...string) *exec.Cmd {
	d.t.Helper()
	log, err := os.CreateTemp(d.home, "log")
	check(d.t, err)
	d.t.Cleanup(func() {
		log.Close()
		if text, _ := os.ReadFile(log.Name()); d.t.Failed() && len(text) > 0 {
			d.t.Logf("%s wrote:\n%s", name, text)
		}
	})
	command := exec.Command(name, args...)
	command.Stdout, command.Stderr = log, log
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + d.home, "XDG_RUNTIME_DIR=" + d.home, "DISPLAY=" + d.screen, "LANG=C.UTF-8",
		// Without these, it would look for the desktop's services and a graphics card.
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory",
		"GIO_USE_NETWORK_MONITOR=base", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "WEBKIT_DISABLE_DMABUF_RENDERER=1",
	}
	return command
}

// start runs a program in a process group of its own, which is sent a signal when the test ends.
func (d *desktop) start(command *exec.Cmd, stop syscall.Signal) {
	d.t.Helper()
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(d.t, command.Start())
	d.t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, stop) // it may have ended already
		_ = command.Wait()                           // which reports the signal
	})
}
