package main

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/sower/sower/mancala"
)

func TestTheCommittedDocumentIsCurrent(t *testing.T) {
	want, err := document()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../../../docs/reference/openapi.json"); !bytes.Equal(got, want) {
		t.Errorf("docs/reference/openapi.json is out of date (%v); run: go generate ./internal/dev/openapi", err)
	}
}

type sample struct {
	Sides  []string       `json:"sides" enum:"south,north" required:"true"`
	Winner mancala.Winner `json:"winner" enum:""`
	Next   *sample        `json:"next"`
	Move   *mancala.Move  `json:"move,omitempty"`
}

func TestSchemasFollowTypesTagsAndDirection(t *testing.T) {
	const (
		sides  = `{"properties":{"sides":{"items":{"type":"string","enum":["south","north"]},"type":"array"},`
		winner = `"winner":{"anyOf":[{"$ref":"#/components/schemas/mancala.Winner"},{"type":"string","enum":[""]}]},`
	)
	types := newSchemas()
	types.of(sample{}, inAnswer)
	types.of(sample{}, inRequest)
	for name, want := range map[string]string{
		"mancala.Winner": `{"type":"string","enum":["draw","north","south"]}`,
		"main.sample": sides + winner + `"next":{"oneOf":[{"$ref":"#/components/schemas/main.sample"},{"type":"null"}]},` +
			`"move":{"type":"string"}},"type":"object","required":["sides","winner","next"]}`,
		"main.sampleInput": sides + winner + `"next":{"$ref":"#/components/schemas/main.sampleInput"},` +
			`"move":{"type":"string"}},"additionalProperties":false,"type":"object","required":["sides"]}`,
	} {
		if got, _ := json.Marshal(types.named[name]); string(got) != want || types.err != nil {
			t.Errorf("%s is\n%s (%v), want\n%s", name, got, types.err, want)
		}
	}
}
