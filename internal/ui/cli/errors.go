package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	statusFailure  = 1
	statusBadInput = 2
)

// inputError is the user's fault, not the program's or the machine's.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// errReported ends a command that has reported each bad input as it came.
var errReported = errors.New("some input was refused")

// badInput gives an error exit status 2. One from package mancala has it already.
func badInput(err error) error { return inputError{err} }

// blameSetup puts an outside engine's error down to the user if its command or options were wrong.
func blameSetup(err error) error {
	if outside.IsSetupError(err) {
		return badInput(err)
	}
	return err
}

// exitStatus reports a command's error, if any, in one line.
func (p *program) exitStatus(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return statusBadInput
	case errors.Is(err, context.Canceled):
		err = i18n.NewError("interrupted", nil)
	}
	p.report(err)
	_, marked := errors.AsType[inputError](err)
	if _, againstRules := errors.AsType[*mancala.Error](err); marked || againstRules {
		return statusBadInput
	}
	return statusFailure
}

func (p *program) report(err error) { fmt.Fprintln(p.stderr, "sower:", describe.Error(p.lang, err)) }

// warn reports something that does not stop the command.
func (p *program) warn(err error) {
	fmt.Fprintln(p.stderr, "sower:", p.lang.Text("terminal.warning", i18n.Values{"text": describe.Error(p.lang, err)}))
}

// flagError rewords the flag parser's errors.
func flagError(command *cobra.Command, err error) error {
	values := i18n.Values{"command": command.CommandPath()}
	if coded, ok := errors.AsType[i18n.Coded](err); ok {
		err = coded
	} else if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		values["flag"], values["text"] = "--"+invalid.GetFlag().Name, i18n.Quote(invalid.GetValue())
		err = i18n.NewError("flag-value", values)
	} else if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		values["flag"] = "--" + bare.GetFlag().Name
		err = i18n.NewError("flag-needs-value", values)
	} else if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		values["text"] = i18n.Quote("--" + unknown.GetSpecifiedName())
		if short := unknown.GetSpecifiedShortnames(); short != "" {
			values["text"] = i18n.Quote("-" + short)
		}
		err = i18n.NewError("unknown-flag", values)
	} else if syntax, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		values["text"] = i18n.Quote(syntax.GetSpecifiedFlag())
		err = i18n.NewError("unknown-flag", values)
	}
	return badInput(err)
}

// atMost limits the arguments of a command.
func atMost(count int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) <= count {
			return nil
		}
		return badInput(i18n.NewError("extra-argument", i18n.Values{"text": i18n.Quote(args[count]), "command": command.CommandPath()}))
	}
}

// knownCommand refuses any argument that cobra did not take for a command.
func knownCommand(command *cobra.Command, args []string) error {
	if len(args) == 0 || !command.HasSubCommands() {
		return atMost(0)(command, args)
	}
	var names []string
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			names = append(names, child.Name())
		}
	}
	return badInput(i18n.NewError("unknown-command", i18n.Values{"text": i18n.Quote(args[0]), "commands": strings.Join(names, ", ")}))
}

// conflict refuses a flag that is given together with any of the others.
func conflict(command *cobra.Command, name string, others ...string) error {
	for _, other := range others {
		if command.Flags().Changed(name) && command.Flags().Changed(other) {
			return badInput(i18n.NewError("flag-conflict", i18n.Values{"flag": "--" + name, "other": "--" + other}))
		}
	}
	return nil
}

func notOneOf(flag, text string, values []string) error {
	return i18n.NewError("option-value", i18n.Values{"option": flag, "text": i18n.Quote(text), "values": strings.Join(values, ", ")})
}
