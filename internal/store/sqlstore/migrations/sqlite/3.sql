ALTER TABLE games ADD COLUMN owner      TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN idle       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN clocked    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN size       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN live       TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN origin     TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN unrated    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN trashed    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN keys       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN date       TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN caption    TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN south_key  TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN north_key  TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN south_loss INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN north_loss INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN digest     BLOB;
ALTER TABLE games ADD COLUMN words      TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN review     TEXT    NOT NULL DEFAULT '';
UPDATE games SET origin = 'imported' WHERE ogn != '';

DROP INDEX games_by_date;
DROP INDEX games_by_level;
DROP INDEX games_by_fingerprint;
-- A search reads only this index, which is a fraction of the table.
CREATE INDEX games_to_search ON games (owner, updated, id, game, rules, winner, date, south_key, north_key,
	south_loss, north_loss, south_name, north_name, listed, trashed, words) WHERE listed = 1 AND trashed = 0;
CREATE INDEX games_by_level ON games (owner, level, outcome, game, trashed) WHERE level != '' AND trashed = 0;
CREATE INDEX games_by_fingerprint ON games (fingerprint, owner) WHERE fingerprint IS NOT NULL;
CREATE INDEX games_by_digest ON games (digest, owner) WHERE digest IS NOT NULL;
CREATE INDEX games_by_keys ON games (keys) WHERE listed = 1 AND trashed = 0;
CREATE INDEX games_in_trash ON games (trashed) WHERE trashed != 0;
CREATE INDEX games_by_owner ON games (owner, listed, trashed, size);
CREATE INDEX games_left_idle ON games (updated) WHERE idle = 1 AND owner != '';
CREATE INDEX games_on_the_clock ON games (id) WHERE clocked = 1;
CREATE INDEX games_with_friends ON games (owner) WHERE origin = 'friend' AND listed = 1 AND ending = '';
