package mem

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestTheLeastLimitOfNestedGroupsCounts(t *testing.T) {
	const groups, v1, v2 = "proc/self/cgroup", "sys/fs/cgroup/memory/", "sys/fs/cgroup/"
	for name, c := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"no groups":   {nil, math.MaxInt64},
		"no limit":    {map[string]string{groups: "0::/a\n", v2 + "a/memory.max": "max\n"}, math.MaxInt64},
		"a container": {map[string]string{groups: "0::/\n", v2 + "memory.max": "500\n"}, 500},
		"a parent":    {map[string]string{groups: "0::/a/b\n", v2 + "a/b/memory.max": "900\n", v2 + "a/memory.max": "700\n", v2 + "c/memory.max": "1\n"}, 700},
		"version 1":   {map[string]string{groups: "5:cpu:/c\n4:memory:/a\n0::/\n", v1 + "a/memory.limit_in_bytes": "300\n", v1 + "c/memory.limit_in_bytes": "1\n"}, 300},
		"out of view": {map[string]string{groups: "4:memory:/docker/f00\n", v1 + "memory.limit_in_bytes": "200\n"}, 200},
	} {
		root := fstest.MapFS{}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := groupLimit(root); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
