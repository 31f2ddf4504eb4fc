package main

import (
	"fmt"
	"go/constant"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/packages"
)

// constantsOf returns the values of the constants that a string type's package declares with that
// type, sorted. Reflection cannot see constants, so this reads the compiled package.
func constantsOf(t reflect.Type) ([]string, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, t.PkgPath())
	if err != nil {
		return nil, err
	}
	if problems := loaded[0].Errors; len(problems) > 0 {
		return nil, fmt.Errorf("reading the constants of %s: %w", t, problems[0])
	}
	scope := loaded[0].Types.Scope()
	var values []string
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(c.Type(), scope.Lookup(t.Name()).Type()) {
			values = append(values, constant.StringVal(c.Val()))
		}
	}
	slices.Sort(values)
	return slices.Compact(values), nil
}
