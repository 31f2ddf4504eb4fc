package mem

import "testing"

// A group with no limit, or no group, must not be read as a limit of zero.
func TestTheMachineHasRoomForTheProgramWithinItsContainer(t *testing.T) {
	if got := Machine(); got < Program || got > containerLimit() {
		t.Errorf("got %d bytes, in a container of %d", got, containerLimit())
	}
}
