-- Events, clubs and homework, as package model describes them.
ALTER TABLE games ADD COLUMN event TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN club TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN south_came INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN north_came INTEGER NOT NULL DEFAULT 0;

-- An event itself is one of its owner's documents. A host keeps this index of them.
CREATE TABLE events (
	id    TEXT PRIMARY KEY,
	owner TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	due   INTEGER NOT NULL -- milliseconds, or 0
) STRICT;
CREATE INDEX events_of_owner ON events (owner);
CREATE INDEX events_by_time ON events (due) WHERE due != 0;

CREATE TABLE event_followers (
	follower TEXT NOT NULL, -- a person or a club
	event    TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
	PRIMARY KEY (follower, event)
) STRICT;
CREATE INDEX followers_of_event ON event_followers (event);

CREATE TABLE clubs (
	id         TEXT PRIMARY KEY,
	name       TEXT NOT NULL,
	invitation TEXT NOT NULL
) STRICT;

CREATE TABLE members (
	id      TEXT PRIMARY KEY,
	club    TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
	person  TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
	name    TEXT NOT NULL, -- '' but for a pupil
	role    TEXT NOT NULL,
	shares  INTEGER NOT NULL,
	outside INTEGER NOT NULL,
	joined  INTEGER NOT NULL,
	UNIQUE (club, person)
) STRICT;
CREATE INDEX members_by_person ON members (person);

CREATE TABLE homework (
	id      TEXT PRIMARY KEY,
	club    TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
	due     TEXT NOT NULL,
	created INTEGER NOT NULL,
	json    TEXT NOT NULL
) STRICT;
CREATE INDEX homework_of_club ON homework (club);

CREATE TABLE work (
	homework TEXT NOT NULL REFERENCES homework ON DELETE CASCADE,
	member   TEXT NOT NULL REFERENCES members ON DELETE CASCADE,
	revision INTEGER NOT NULL,
	updated  INTEGER NOT NULL,
	json     TEXT NOT NULL,
	PRIMARY KEY (homework, member)
) STRICT;
CREATE INDEX work_of_member ON work (member);
