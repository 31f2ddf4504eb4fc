CREATE TABLE games (
	id           TEXT PRIMARY KEY,
	revision     INTEGER NOT NULL,
	created      INTEGER NOT NULL, -- microseconds since 1970
	updated      INTEGER NOT NULL,
	rules        TEXT NOT NULL,    -- the canonical string
	start        TEXT NOT NULL,
	south_player TEXT NOT NULL,
	south_name   TEXT NOT NULL,
	south_mover  TEXT NOT NULL,    -- who has moved for the side: the weakest level, 'human', 'mixed' or ''
	north_player TEXT NOT NULL,
	north_name   TEXT NOT NULL,
	north_mover  TEXT NOT NULL,
	ending       TEXT NOT NULL,
	winner       TEXT NOT NULL,
	-- The next six follow from the rest, and spare the list and the record a replay.
	game         TEXT NOT NULL,    -- the name in the rules
	position     TEXT NOT NULL,
	move_count   INTEGER NOT NULL,
	listed       INTEGER NOT NULL,
	level        TEXT NOT NULL,    -- whom the result counts against, or ''
	outcome      TEXT NOT NULL,    -- 'win', 'draw' or 'loss' for the person, or ''
	moves        TEXT NOT NULL,
	undone       TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_date ON games (updated, id) WHERE listed = 1;
CREATE INDEX games_by_level ON games (level, outcome, game) WHERE level != '';

CREATE TABLE settings (
	owner TEXT PRIMARY KEY,
	json  TEXT NOT NULL
) STRICT;
INSERT INTO settings VALUES ('page', '{}');
