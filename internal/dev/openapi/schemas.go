package main

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/sower/sower/internal/app/play"
)

// direction tells a request from an answer. One Go type has a schema for each, because a request
// may leave out fields that an answer always has, and must have none that are unknown.
type direction bool

const (
	inRequest direction = true
	inAnswer  direction = false
)

const schemaPath = "#/components/schemas/"

// schemas collects the schemas of Go types.
type schemas struct {
	named jsonschema.Definitions
	types map[string]reflect.Type // by the name of their schema
	err   error
}

func newSchemas() *schemas {
	return &schemas{named: jsonschema.Definitions{}, types: map[string]reflect.Type{}}
}

// of returns the schema of a value's type, and adds those that it refers to.
func (s *schemas) of(value any, way direction) *jsonschema.Schema {
	reflector := jsonschema.Reflector{
		Anonymous: true, AllowAdditionalProperties: way == inAnswer,
		Namer:  func(t reflect.Type) string { return s.name(t, way) },
		Mapper: s.ofText,
	}
	root := reflector.Reflect(value)
	for name, schema := range root.Definitions {
		moveReferences(schema)
		if t := s.types[name]; t.Kind() == reflect.Struct {
			refineFields(schema, t, way)
		}
		s.named[name] = schema
	}
	root.Version, root.Definitions = "", nil
	moveReferences(root)
	return root
}

// name returns a type's name in Go, such as "game.Spec", which in a request is "game.SpecInput".
func (s *schemas) name(t reflect.Type, way direction) string {
	if t.Name() == "" {
		return ""
	}
	name := t.String()
	if way == inRequest && !strings.HasSuffix(name, "Request") {
		name += "Input"
	}
	if other, taken := s.types[name]; taken && other != t {
		s.err = errors.Join(s.err, fmt.Errorf("%s and %s would both be named %s", other, t, name))
	}
	s.types[name] = t
	return name
}

// ofText returns the schema of a named type that JSON has as a string, or nil for any other type.
func (s *schemas) ofText(t reflect.Type) *jsonschema.Schema {
	switch {
	case t == reflect.TypeFor[play.NumberOrString]():
		return &jsonschema.Schema{OneOf: []*jsonschema.Schema{{Type: "integer"}, {Type: "string"}}}
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return &jsonschema.Schema{Type: "string"}
	case t.Kind() != reflect.String || t.PkgPath() == "":
		return nil
	}
	name := s.name(t, inAnswer)
	if s.named[name] == nil {
		values, err := constantsOf(t)
		if s.err = errors.Join(s.err, err); len(values) == 0 {
			return nil
		}
		s.named[name] = enumeration(values)
	}
	return &jsonschema.Schema{Ref: schemaPath + name}
}

// moveReferences points a schema's references to where OpenAPI keeps named schemas.
func moveReferences(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if name, ok := strings.CutPrefix(schema.Ref, "#/$defs/"); ok {
		schema.Ref = schemaPath + name
	}
	moveReferences(schema.Items)
	moveReferences(schema.AdditionalProperties)
	for field := schema.Properties.Oldest(); field != nil; field = field.Next() {
		moveReferences(field.Value)
	}
	if schema.Type == "object" && schema.Properties == nil && schema.AdditionalProperties == nil {
		schema.AdditionalProperties = jsonschema.TrueSchema // a map of anything, which a client could take for an empty object
	}
}

// refineFields applies what the reflector does not know: that a nil pointer is null, and these tags.
//
//	enum:"a,b,"      the values of a string or of a list's strings, besides its type's constants; here also ""
//	required:"true"  a request must have the field
func refineFields(schema *jsonschema.Schema, t reflect.Type, way direction) {
	if way == inRequest {
		schema.Required = nil
	}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property, ok := schema.Properties.Get(name)
		if !ok {
			continue
		}
		if values, ok := field.Tag.Lookup("enum"); ok {
			addValues(property, strings.Split(values, ","))
		}
		switch {
		case way == inRequest && field.Tag.Get("required") == "true":
			schema.Required = append(schema.Required, name)
		case way == inAnswer && field.Type.Kind() == reflect.Pointer && slices.Contains(schema.Required, name):
			schema.Properties.Set(name, orNull(property))
		}
	}
}

func addValues(schema *jsonschema.Schema, values []string) {
	switch {
	case schema.Items != nil:
		addValues(schema.Items, values)
	case schema.Ref != "":
		*schema = jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Ref: schema.Ref}, enumeration(values)}}
	default:
		*schema = *enumeration(values)
	}
}

func enumeration(values []string) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, value)
	}
	return schema
}

func orNull(schema *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{OneOf: []*jsonschema.Schema{schema, {Type: "null"}}}
}
