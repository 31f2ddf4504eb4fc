package api

// Shared is empty in a browser.
type Shared struct{}

func serverRoutes() []Route { return nil }
func hostRoutes() []Route   { return nil }
