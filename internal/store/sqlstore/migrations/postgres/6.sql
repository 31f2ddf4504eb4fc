-- The changes of SQLite's version 6, whose file explains them.
ALTER TABLE games ADD COLUMN event TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN club TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN south_came BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN north_came BIGINT NOT NULL DEFAULT 0;

CREATE TABLE events (
	id    TEXT COLLATE "C" PRIMARY KEY,
	owner TEXT COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
	due   BIGINT NOT NULL
);
CREATE INDEX events_of_owner ON events (owner);
CREATE INDEX events_by_time ON events (due) WHERE due != 0;

CREATE TABLE event_followers (
	follower TEXT COLLATE "C" NOT NULL,
	event    TEXT COLLATE "C" NOT NULL REFERENCES events ON DELETE CASCADE,
	PRIMARY KEY (follower, event)
);
CREATE INDEX followers_of_event ON event_followers (event);

CREATE TABLE clubs (
	id         TEXT COLLATE "C" PRIMARY KEY,
	name       TEXT NOT NULL,
	invitation TEXT NOT NULL
);

CREATE TABLE members (
	id      TEXT COLLATE "C" PRIMARY KEY,
	club    TEXT COLLATE "C" NOT NULL REFERENCES clubs ON DELETE CASCADE,
	person  TEXT COLLATE "C" NOT NULL REFERENCES accounts ON DELETE CASCADE,
	name    TEXT NOT NULL,
	role    TEXT NOT NULL,
	shares  BIGINT NOT NULL,
	outside BIGINT NOT NULL,
	joined  BIGINT NOT NULL,
	UNIQUE (club, person)
);
CREATE INDEX members_by_person ON members (person);

CREATE TABLE homework (
	id      TEXT COLLATE "C" PRIMARY KEY,
	club    TEXT COLLATE "C" NOT NULL REFERENCES clubs ON DELETE CASCADE,
	due     TEXT COLLATE "C" NOT NULL,
	created BIGINT NOT NULL,
	json    TEXT NOT NULL
);
CREATE INDEX homework_of_club ON homework (club);

CREATE TABLE work (
	homework TEXT COLLATE "C" NOT NULL REFERENCES homework ON DELETE CASCADE,
	member   TEXT COLLATE "C" NOT NULL REFERENCES members ON DELETE CASCADE,
	revision BIGINT NOT NULL,
	updated  BIGINT NOT NULL,
	json     TEXT NOT NULL,
	PRIMARY KEY (homework, member)
);
CREATE INDEX work_of_member ON work (member);
