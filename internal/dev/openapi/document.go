package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

type object = map[string]any

var (
	callers = map[api.Access]string{
		api.Anyone:         "Anyone may call it.",
		api.WithLibrary:    "The owner, or a visitor of a host, may call it.",
		api.OwnerOnly:      "Only the owner may call it.",
		api.VisitorOnly:    "Only a visitor with a session cookie may call it.",
		api.WithAccount:    "Only a visitor who is signed in to an account may call it.",
		api.WithOwnAccount: "Only a visitor who is signed in to an account may call it, and not a pupil.",
	}
	places = map[api.Where]string{
		api.Everywhere: "Every server has it, and so has the static site.",
		api.OnServers:  "Every server has it, but not the static site.",
		api.AtHome:     "Only `sower serve` on loopback has it.",
		api.OnHosts:    "Only `sower host` has it.",
	}
	anyFile = object{"*/*": object{}}
)

// document returns the text of the OpenAPI document.
func document() ([]byte, error) {
	types := newSchemas()
	paths := map[string]object{}
	for _, route := range api.Routes() {
		if callers[route.Access] == "" || places[route.Where] == "" {
			return nil, fmt.Errorf("the rights or the place of %s %s have no description", route.Method, route.Path)
		}
		if paths[route.Path] == nil {
			paths[route.Path] = object{}
		}
		paths[route.Path][strings.ToLower(route.Method)] = operation(route, types)
	}
	text, err := json.MarshalIndent(object{
		"openapi": "3.1.0",
		"info": object{
			"title": "Sower", "version": "1",
			"description": "Generated from the route table by `go generate ./internal/dev/openapi`. http-api.md explains the routes and their fields. " +
				"Later versions may add fields to an answer, and values to its enumerations.",
		},
		"paths": paths,
		"components": object{
			"parameters": object{"lang": object{"name": "lang", "in": "query", "schema": types.of(i18n.English, inAnswer)}},
			"responses":  object{"Error": object{"description": "The request failed and changed nothing.", "content": asJSON(types.of(api.Fault{}, inAnswer))}},
			"schemas":    types.named,
		},
	}, "", " ")
	return append(text, '\n'), errors.Join(err, types.err)
}

func operation(route api.Route, types *schemas) object {
	text := object{"type": "string"}
	var parameters []object
	if strings.Contains(route.Path, "{id}") {
		parameters = append(parameters, object{"name": "id", "in": "path", "required": true, "schema": text})
	}
	for _, name := range route.Query {
		parameters = append(parameters, object{"name": name, "in": "query", "schema": text})
	}
	status, success := response(route, types)
	described := object{
		"description": callers[route.Access] + " " + places[route.Where],
		"parameters":  append(parameters, object{"$ref": "#/components/parameters/lang"}),
		"responses":   object{status: success, "default": object{"$ref": "#/components/responses/Error"}},
	}
	if route.Body != nil {
		content := anyFile
		if route.Body != (api.File{}) {
			content = asJSON(types.of(route.Body, inRequest))
		}
		described["requestBody"] = object{"description": bodyLimit(route.Limits), "content": content}
	}
	return described
}

func bodyLimit(limits api.Limits) string {
	owner, others := limits.BodyLimit(model.Caller{Role: model.Owner}), limits.BodyLimit(model.Caller{Role: model.Visitor})
	if owner == others {
		return fmt.Sprintf("At most %d bytes.", owner)
	}
	return fmt.Sprintf("At most %d bytes from the owner, and %d from anyone else.", owner, others)
}

func response(route api.Route, types *schemas) (status string, described object) {
	status = "200"
	if route.Creates {
		status = "201"
	}
	switch answer := route.Answer.(type) {
	case nil:
		return "204", object{"description": "Done."}
	case api.File:
		return status, object{"description": "A file.", "content": anyFile}
	case api.Stream:
		line := &jsonschema.Schema{}
		for _, value := range answer {
			line.OneOf = append(line.OneOf, types.of(value, inAnswer))
		}
		return status, object{"description": "One JSON object a line. The schema is that of a line.", "content": object{api.StreamType: object{"schema": line}}}
	}
	schema := types.of(route.Answer, inAnswer)
	if reflect.TypeOf(route.Answer).Kind() == reflect.Pointer {
		schema = orNull(schema)
	}
	return status, object{"description": "Done.", "content": asJSON(schema)}
}

func asJSON(schema *jsonschema.Schema) object {
	return object{"application/json": object{"schema": schema}}
}
