package mancala

import (
	"cmp"
	"slices"
)

// orientation says which way a drawing faces. Unless its labels show otherwise, South is at the
// bottom and play goes the way that the game is usually drawn.
type orientation struct {
	turned    fact // South is at the top
	clockwise fact
}

// orient gathers what the names, the arrows and the pits' labels say about a drawing. It fails if
// they disagree, or if one of them belongs to neither row.
func (b *boardText) orient(d drawing) (o orientation, err error) {
	o.clockwise.value = b.rules.Clockwise() && d.placement != upright
	for i, c := range slices.Concat(d.top, d.bottom) {
		if atTop := i < len(d.top); c.owner.known {
			err = cmp.Or(err, o.turned.set(c.owner.value != atTop, c.owner.source))
		}
	}
	err = cmp.Or(err, o.followNames(b.names, d, b.turn.known), o.followArrows(b.arrows, d), o.followPitLabels(b, d))
	return o, err
}

// followNames reads the names that have a line to themselves. They must be a pair, one for each
// row, since a lone "North" may as well be the side to move. South under the board is right in
// both senses, and so is North above it once other words have given the side to move.
func (o *orientation) followNames(names []rowName, d drawing, turnKnown bool) error {
	switch {
	case len(names) == 0:
		return nil
	case len(names) == 1 && !names[0].owner.value && names[0].above > d.bottomLine,
		len(names) == 1 && names[0].owner.value && names[0].above <= d.topLine && turnKnown:
		return o.turned.set(false, names[0].owner.source)
	case len(names) != 2 || names[0].above > d.topLine || names[1].above <= d.topLine:
		return unclearError(names[len(names)-1].owner.source)
	}
	return cmp.Or(o.turned.set(!names[0].owner.value, names[0].owner.source), o.turned.set(names[1].owner.value, names[1].owner.source))
}

// followArrows reads a pair of arrows, one for each row. A single arrow may point at anything.
func (o *orientation) followArrows(arrows []token, d drawing) error {
	switch {
	case len(arrows) == 0:
		return nil
	case len(arrows) != 2 || arrows[0].text == arrows[1].text || arrows[0].count > d.topLine || arrows[1].count < d.bottomLine:
		return unclearError(arrows[0].text)
	}
	return o.clockwise.set(arrows[0].text == "→", arrows[0].text)
}

// followPitLabels reads the letters or numbers beside the rows. Those that differ between the rows
// give the side and the direction. Others, such as 1 to 6 on both, may be headings of columns or
// distances from the store, so they decide nothing, but must not contradict the drawing.
func (o *orientation) followPitLabels(b *boardText, d drawing) (err error) {
	all := slices.Concat(b.pitLabels, d.pitNumbers)
	continued := slices.ContainsFunc(all, func(l pitLabels) bool { return l.continued })
	twoCases := len(b.pitLabels) == 2 && b.pitLabels[0].lowerCase != b.pitLabels[1].lowerCase
	distances := len(d.pitNumbers) == 2 && d.pitNumbers[0].rising != d.pitNumbers[1].rising && b.rules.Options().SownStore
	for _, l := range all {
		atTop, hasOrder := l.above <= d.topLine, len(d.top) > 1
		switch {
		case !atTop && l.above <= d.bottomLine, d.placement == upright:
			return unclearError(l.text)
		case continued || twoCases && l.letters:
			north := l.continued || twoCases && l.lowerCase
			if err = cmp.Or(err, o.turned.set(north != atTop, l.text)); hasOrder {
				err = cmp.Or(err, o.clockwise.set(l.rising == atTop, l.text))
			}
		case !l.letters && (distances || len(b.arrows) > 0):
		case hasOrder && (l.rising == atTop) != o.clockwise.value:
			return unclearError(l.text)
		}
	}
	return err
}

// counts puts a drawing in the order of the notation. With inSowingOrder, the rows are lists and
// not a picture: each is in sowing order, and South's comes first unless they are named.
func (d drawing) counts(o orientation, inSowingOrder bool) ([]int, error) {
	top, bottom := countsOf(d.top), countsOf(d.bottom)
	switch {
	case inSowingOrder:
		o.turned.value = o.turned.value || !o.turned.known
	case o.clockwise.value:
		slices.Reverse(bottom)
	default:
		slices.Reverse(top)
	}
	stores, err := d.storesOfRows(&o)
	if err != nil {
		return nil, err
	}
	if o.turned.value {
		return slices.Concat(top, bottom, stores), nil
	}
	return slices.Concat(bottom, top, reversed(stores)), nil
}

// storesOfRows returns the top row's store and the bottom row's. Where the direction of play is
// known, or each row has a named store beside it, the names show which side is at the top.
func (d drawing) storesOfRows(o *orientation) ([]int, error) {
	if len(d.stores) == 0 {
		return []int{0, 0}, nil
	}
	stores := slices.Clone(d.stores)
	if o.clockwise.value && d.placement == atSides {
		slices.Reverse(stores)
	}
	var southFirst fact
	for i, store := range stores {
		if store.owner.known {
			if err := southFirst.set(store.owner.value == (i == 1), store.owner.source); err != nil {
				return nil, err
			}
		}
	}
	switch {
	case !southFirst.known, southFirst.value == o.turned.value:
	case d.placement == scoreLine:
		slices.Reverse(stores)
	case !o.turned.known && (o.clockwise.known || d.placement == withRows && stores[0].owner.known && stores[1].owner.known):
		o.turned = southFirst
	default: // the board may be turned or mirrored, or the names may only give the score
		return nil, unclearError(southFirst.source)
	}
	return countsOf(stores), nil
}
