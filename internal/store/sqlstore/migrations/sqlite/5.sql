-- People, sessions, games, seats, library entries and deadlines, as package model describes them.
-- Times are microseconds since 1970, but for those of clocks and deadlines, which are milliseconds.
-- A salvage tells the tables' rows apart by their width, so no other table may have as many
-- columns as games, entries, seats or documents, and no column may be NULL.
DROP TRIGGER game_added;
DROP TRIGGER game_changed;
DROP TRIGGER game_removed;
DROP TABLE changes;
ALTER TABLE games RENAME TO old_games;

CREATE TABLE people (
	id      TEXT PRIMARY KEY,
	created INTEGER NOT NULL,
	seen    INTEGER NOT NULL
) STRICT;
CREATE INDEX people_by_visit ON people (seen);

CREATE TABLE sessions (
	id      TEXT PRIMARY KEY, -- a hash of the cookie
	person  TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	created INTEGER NOT NULL,
	seen    INTEGER NOT NULL,
	revoked INTEGER NOT NULL DEFAULT 0,
	device  TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX sessions_of_person ON sessions (person);

CREATE TABLE device_codes (
	person  TEXT PRIMARY KEY REFERENCES people ON DELETE CASCADE,
	hash    TEXT NOT NULL UNIQUE,
	expires INTEGER NOT NULL
) STRICT;

CREATE TABLE documents (
	person   TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	name     TEXT NOT NULL,
	revision INTEGER NOT NULL,
	json     TEXT NOT NULL,
	PRIMARY KEY (person, name)
) STRICT;

CREATE TABLE games (
	number          INTEGER PRIMARY KEY,
	id              TEXT NOT NULL,
	owner           TEXT NOT NULL, -- '' for a game between friends
	kind            TEXT NOT NULL DEFAULT 'played',
	source          TEXT NOT NULL DEFAULT '',
	created         INTEGER NOT NULL DEFAULT 0,
	unrated         INTEGER NOT NULL DEFAULT 0,
	rated_as        TEXT NOT NULL DEFAULT '',
	rules           TEXT NOT NULL DEFAULT '',
	start           TEXT NOT NULL DEFAULT '',
	invitation      TEXT NOT NULL DEFAULT '',
	inviter         TEXT NOT NULL DEFAULT '',
	clock_seconds   INTEGER NOT NULL DEFAULT 0,
	clock_increment INTEGER NOT NULL DEFAULT 0,
	clock_days      INTEGER NOT NULL DEFAULT 0,
	paired          INTEGER NOT NULL DEFAULT 0,
	rated           INTEGER NOT NULL DEFAULT 0,
	revision        INTEGER NOT NULL DEFAULT 1,
	updated         INTEGER NOT NULL DEFAULT 0,
	position        TEXT NOT NULL DEFAULT '',
	move_count      INTEGER NOT NULL DEFAULT 0,
	ending          TEXT NOT NULL DEFAULT '',
	winner          TEXT NOT NULL DEFAULT '',
	board_revision  INTEGER NOT NULL DEFAULT 0,
	south_left      INTEGER NOT NULL DEFAULT 0,
	north_left      INTEGER NOT NULL DEFAULT 0,
	clock_since     INTEGER NOT NULL DEFAULT 0,
	offer           TEXT NOT NULL DEFAULT '',
	offer_by        TEXT NOT NULL DEFAULT '',
	declined        TEXT NOT NULL DEFAULT '',
	declined_by     TEXT NOT NULL DEFAULT '',
	rematch         TEXT NOT NULL DEFAULT '',
	abort_at        INTEGER NOT NULL DEFAULT 0,
	south_score     INTEGER NOT NULL DEFAULT 0, -- half points
	north_score     INTEGER NOT NULL DEFAULT 0,
	chat            TEXT NOT NULL DEFAULT '',
	moves           TEXT NOT NULL DEFAULT '', -- tokens with spaces between them
	undone          TEXT NOT NULL DEFAULT '',
	clock_times     TEXT NOT NULL DEFAULT ''  -- numbers with commas between them
) STRICT;
CREATE UNIQUE INDEX shared_games ON games (id) WHERE owner = '';

CREATE TABLE seats (
	game          INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	side          INTEGER NOT NULL, -- 0 for South
	open          INTEGER NOT NULL DEFAULT 0, -- friends are playing the game
	player        TEXT NOT NULL,
	name          TEXT NOT NULL,
	person        TEXT NOT NULL DEFAULT '', -- who may be a guest, or have been pruned, and so not be in people
	guest         INTEGER NOT NULL DEFAULT 0,
	moved_by      TEXT NOT NULL DEFAULT '',
	account       INTEGER NOT NULL DEFAULT 0,
	rating        INTEGER NOT NULL DEFAULT 0,
	rating_change INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (game, side)
) STRICT;

CREATE TABLE deadlines (
	game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
	kind TEXT NOT NULL,
	due  INTEGER NOT NULL
) STRICT;
CREATE INDEX deadlines_by_time ON deadlines (kind, due);

CREATE TABLE heartbeats (venue TEXT PRIMARY KEY, at INTEGER NOT NULL, paused INTEGER NOT NULL) STRICT;

CREATE TABLE entries (
	number        INTEGER PRIMARY KEY,
	game          INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	person        TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	-- These six repeat the game and its seats, so that a search reads one index.
	id            TEXT NOT NULL,
	updated       INTEGER NOT NULL DEFAULT 0,
	winner        TEXT NOT NULL DEFAULT '',
	open          INTEGER NOT NULL DEFAULT 0,
	south_name    TEXT NOT NULL DEFAULT '',
	north_name    TEXT NOT NULL DEFAULT '',
	revision      INTEGER NOT NULL DEFAULT 1,
	origin        TEXT NOT NULL DEFAULT '',
	trashed       INTEGER NOT NULL DEFAULT 0,
	request_key   TEXT NOT NULL DEFAULT '',
	assigned_id   INTEGER NOT NULL DEFAULT 0,
	index_version INTEGER NOT NULL DEFAULT 0,
	listed        INTEGER NOT NULL DEFAULT 1,
	size          INTEGER NOT NULL DEFAULT 0,
	date          TEXT NOT NULL DEFAULT '',
	caption       TEXT NOT NULL DEFAULT '',
	game_name     TEXT NOT NULL DEFAULT '',
	rules_key     TEXT NOT NULL DEFAULT '',
	level         TEXT NOT NULL DEFAULT '',
	outcome       TEXT NOT NULL DEFAULT '',
	rated         TEXT NOT NULL DEFAULT '',
	south_key     TEXT NOT NULL DEFAULT '',
	north_key     TEXT NOT NULL DEFAULT '',
	south_loss    INTEGER NOT NULL DEFAULT 0,
	north_loss    INTEGER NOT NULL DEFAULT 0,
	match_key     TEXT NOT NULL DEFAULT '',
	event         TEXT NOT NULL DEFAULT '',
	text_hash     TEXT NOT NULL DEFAULT '',
	words         TEXT NOT NULL DEFAULT '',
	notes         TEXT NOT NULL DEFAULT '',
	review        TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE UNIQUE INDEX entries_by_id ON entries (person, id);
CREATE INDEX entries_of_game ON entries (game);

-- The latest thousand changes to each person's listed entries, from which the explorer's index catches up.
CREATE TABLE changes (
	person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	number INTEGER NOT NULL,
	id     TEXT NOT NULL,
	PRIMARY KEY (person, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (
	person   TEXT PRIMARY KEY REFERENCES people ON DELETE CASCADE,
	name     TEXT NOT NULL,
	lookup   TEXT NOT NULL UNIQUE,
	recovery TEXT NOT NULL UNIQUE, -- a hash of the code
	created  INTEGER NOT NULL,
	closed   INTEGER NOT NULL
) STRICT;

CREATE TABLE name_skeletons (
	skeleton TEXT PRIMARY KEY,
	person   TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE
) STRICT;
CREATE INDEX skeletons_of_person ON name_skeletons (person);

CREATE TABLE passkeys (
	id         TEXT PRIMARY KEY,
	person     TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
	created    INTEGER NOT NULL,
	device     TEXT NOT NULL,
	credential TEXT NOT NULL
) STRICT;
CREATE INDEX passkeys_of_person ON passkeys (person);

CREATE TABLE passkey_challenges (
	session   TEXT PRIMARY KEY, -- which may be a newcomer's, and so not be in sessions
	challenge TEXT NOT NULL,
	expires   INTEGER NOT NULL
) STRICT;
CREATE INDEX challenges_by_time ON passkey_challenges (expires);

CREATE TABLE ratings (
	person     TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	game       TEXT NOT NULL, -- its name
	value      REAL NOT NULL,
	deviation  REAL NOT NULL,
	volatility REAL NOT NULL,
	wins       INTEGER NOT NULL,
	draws      INTEGER NOT NULL,
	losses     INTEGER NOT NULL,
	updated    INTEGER NOT NULL,
	PRIMARY KEY (person, game)
) STRICT;
CREATE INDEX ratings_of_game ON ratings (game);

CREATE TABLE rating_history (
	person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	game   TEXT NOT NULL,
	number INTEGER NOT NULL, -- of the person's rated games so far
	at     INTEGER NOT NULL,
	value  INTEGER NOT NULL,
	PRIMARY KEY (person, game, number)
) STRICT;

CREATE TABLE blocks (
	person  TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	other   TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	created INTEGER NOT NULL,
	PRIMARY KEY (person, other)
) STRICT;
CREATE INDEX blocks_of_other ON blocks (other);

CREATE TABLE seeks (
	id              TEXT PRIMARY KEY,
	person          TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
	opponent        TEXT NOT NULL, -- '' unless it is a challenge
	rules           TEXT NOT NULL,
	clock_seconds   INTEGER NOT NULL,
	clock_increment INTEGER NOT NULL,
	clock_days      INTEGER NOT NULL,
	rated           INTEGER NOT NULL,
	rating          INTEGER NOT NULL,
	deviation       INTEGER NOT NULL,
	created         INTEGER NOT NULL,
	expires         INTEGER NOT NULL,
	game            TEXT NOT NULL, -- its ID, once the seek has been taken
	declined        INTEGER NOT NULL
) STRICT;
CREATE INDEX seeks_of_person ON seeks (person);
CREATE INDEX seeks_for_opponent ON seeks (opponent);
CREATE INDEX seeks_by_time ON seeks (expires);

-- Version 4 had a row for each private game, and three for a game between friends: a live one,
-- which is the truth, and a copy for each player with the ID "GAME.OWNER". The owner of the
-- device was '' in games, 'owner' in the JSON of live, and 'page' in settings.
CREATE TEMP TABLE holders AS
	SELECT g.rowid AS game, g.id, g.ending, holder.key AS side, holder.value AS person,
		(SELECT copy.rowid FROM old_games copy WHERE copy.id = g.id || '.' || iif(holder.value = 'owner', '', holder.value)) AS copy
	FROM old_games g, json_each(iif(json_valid(g.live), g.live, '{}'), '$.holders') holder WHERE g.live != '';
-- A finished game that both players have deleted is gone.
CREATE TEMP TABLE shared AS SELECT game, id FROM holders GROUP BY game HAVING ending = '' OR count(copy) > 0;
CREATE INDEX temp.shared_by_id ON shared (id);
-- A copy whose live row is missing becomes a private game.
CREATE TEMP TABLE private AS
	SELECT rowid AS game, iif(instr(id, '.'), substr(id, 1, instr(id, '.') - 1), id) AS id, iif(owner = '', 'owner', owner) AS person
	FROM old_games WHERE live = '';
DELETE FROM private WHERE id IN (SELECT id FROM shared);

INSERT INTO people SELECT id, unixepoch() * 1000000, unixepoch() * 1000000 FROM (
	SELECT 'owner' AS id UNION SELECT person FROM private UNION SELECT person FROM holders
	UNION SELECT replace(owner, 'progress/', '') FROM settings WHERE owner NOT IN ('page', '~referee')) WHERE id != '';
-- A visitor was a hash of their cookie, which is now the ID of both the person and the session.
INSERT INTO sessions (id, person, created, seen) SELECT id, id, created, seen FROM people WHERE id != 'owner';
INSERT INTO documents
	SELECT iif(owner IN ('page', 'progress/'), 'owner', replace(owner, 'progress/', '')), iif(owner LIKE 'progress/%', 'progress', 'settings'), 1, json
	FROM settings WHERE owner != '~referee' AND json != '{}';

INSERT INTO games (number, id, owner, kind, created, unrated, rules, start, revision, updated, position, move_count, ending, winner, moves, undone)
	SELECT p.game, p.id, p.person, iif(origin = 'analysis', 'analysis', 'played'), created, unrated, rules, start,
		revision, updated, position, move_count, ending, winner, space_moves(moves), space_moves(undone)
	FROM private p JOIN old_games g ON g.rowid = p.game;
INSERT INTO seats (game, side, player, name, person, moved_by)
	SELECT p.game, 0, south_player, south_name, iif(origin = '' AND south_player = 'human', p.person, ''), south_mover FROM private p JOIN old_games g ON g.rowid = p.game
	UNION ALL
	SELECT p.game, 1, north_player, north_name, iif(origin = '' AND north_player = 'human', p.person, ''), north_mover FROM private p JOIN old_games g ON g.rowid = p.game;
INSERT INTO entries (number, game, person, id, origin, trashed, assigned_id, index_version, listed, size, date, caption, words, notes, review)
	SELECT p.game, p.game, p.person, p.id, origin, trashed, 1, keys, listed, size, date, caption, words, ogn, review
	FROM private p JOIN old_games g ON g.rowid = p.game;

INSERT INTO games (number, id, owner, created, unrated, rules, start, revision, updated, position, move_count, ending, winner, moves,
		invitation, inviter, board_revision, clock_seconds, clock_increment, south_left, north_left, clock_since, clock_times,
		offer, offer_by, declined, declined_by, rematch)
	SELECT s.game, s.id, '', created, unrated, rules, start, revision, updated, position, move_count, ending, winner, space_moves(moves),
		coalesce(live ->> 'invitation', ''), coalesce(live ->> 'inviter', ''), coalesce(live ->> 'boardRevision', 1),
		coalesce(live ->> '$.control.seconds', 0), coalesce(live ->> '$.control.increment', 0),
		coalesce(live ->> '$.left[0]', 0), coalesce(live ->> '$.left[1]', 0), coalesce(live ->> 'since', 0), trim(coalesce(live ->> 'times', ''), '[]'),
		coalesce(live ->> '$.offer.kind', ''), coalesce(live ->> '$.offer.by', ''),
		coalesce(live ->> '$.declined.kind', ''), coalesce(live ->> '$.declined.by', ''), coalesce(live ->> 'rematch', '')
	FROM shared s JOIN old_games g ON g.rowid = s.game;
INSERT INTO seats (game, side, player, name, person)
	SELECT h.game, side, iif(side, north_player, south_player), iif(side, north_name, south_name), h.person
	FROM holders h JOIN old_games g ON g.rowid = h.game WHERE h.id IN (SELECT id FROM shared);
-- Each player of an unfinished game has an entry, even if they had deleted their copy. Only the
-- copy of a finished game can have notes.
INSERT INTO entries (number, game, person, id, origin, revision, trashed, assigned_id, index_version, notes, review)
	SELECT h.copy, h.game, h.person, h.id, 'friend', coalesce(c.revision, 1), iif(h.ending = '', 0, c.trashed), 1, 1,
		coalesce(iif(h.ending = '', '', c.ogn), ''), coalesce(iif(h.ending = '', '', c.review), '')
	FROM holders h LEFT JOIN old_games c ON c.rowid = h.copy
	WHERE h.person != '' AND (h.ending = '' OR h.copy IS NOT NULL) ORDER BY h.copy IS NULL;

INSERT INTO heartbeats SELECT column1,
	max(coalesce((SELECT CAST(json AS INTEGER) FROM settings WHERE owner = '~referee'), 0), (SELECT coalesce(max(clock_since), 0) FROM games)), 0
	FROM (VALUES ('home'), ('host'));

DROP TABLE temp.holders;
DROP TABLE temp.shared;
DROP TABLE temp.private;
DROP TABLE old_games;
DROP TABLE settings;

-- A search reads only this index, which is a fraction of the table.
CREATE INDEX entries_to_search ON entries (person, updated, id, game, game_name, rules_key, winner, date, south_key, north_key,
	south_loss, north_loss, south_name, north_name, listed, trashed, words) WHERE listed = 1 AND trashed = 0;
CREATE INDEX entries_by_level ON entries (person, level, outcome, game_name, trashed) WHERE level != '' AND trashed = 0;
CREATE INDEX rated_entries ON entries (person, game_name) WHERE rated != '' AND trashed = 0;
CREATE INDEX entries_by_match ON entries (match_key, person);
CREATE INDEX entries_by_size ON entries (person, listed, trashed, size);
CREATE INDEX entries_in_trash ON entries (trashed) WHERE trashed != 0;
CREATE UNIQUE INDEX entries_by_request ON entries (person, request_key) WHERE request_key != '';
CREATE INDEX seats_of_person ON seats (person) WHERE person != '';
CREATE INDEX open_seats ON seats (person) WHERE open = 1;

CREATE TRIGGER last_entry_removed AFTER DELETE ON entries BEGIN
	DELETE FROM games WHERE number = old.game AND NOT EXISTS (SELECT 1 FROM entries WHERE game = old.game);
END;
CREATE TRIGGER entry_added AFTER INSERT ON entries WHEN new.listed BEGIN
	INSERT INTO changes SELECT new.person, coalesce(max(number), 0) + 1, new.id FROM changes WHERE person = new.person;
END;
CREATE TRIGGER entry_changed AFTER UPDATE OF revision ON entries WHEN old.listed OR new.listed BEGIN
	INSERT INTO changes SELECT new.person, coalesce(max(number), 0) + 1, new.id FROM changes WHERE person = new.person;
END;
CREATE TRIGGER entry_removed AFTER DELETE ON entries WHEN old.listed AND EXISTS (SELECT 1 FROM people WHERE id = old.person) BEGIN
	INSERT INTO changes SELECT old.person, coalesce(max(number), 0) + 1, old.id FROM changes WHERE person = old.person;
END;
CREATE TRIGGER changes_trimmed AFTER INSERT ON changes WHEN new.number % 100 = 0 BEGIN
	DELETE FROM changes WHERE person = new.person AND number < new.number - 1000;
END;
