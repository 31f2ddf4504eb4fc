package chances

var fitted = map[string]Model{
	"awele":     {0.5, 0.8, 0},
	"awari":     {0.5, 0.8, 0},
	"kalah":     {0.5, 0.8, 0},
	"oware":     {0.5, 0.8, 0},
	"avalanche": {0.5, 0.8, 0},
	"toguz":     {0.5, 0.8, 0},
	"bestemshe": {0.5, 0.8, 0},
	"mangala":   {0.5, 0.8, 0},
}
