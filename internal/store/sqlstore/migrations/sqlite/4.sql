-- The latest thousand changes to listed games, from which an index in memory catches up.
CREATE TABLE changes (number INTEGER PRIMARY KEY, id TEXT NOT NULL) STRICT;
CREATE TRIGGER game_added AFTER INSERT ON games WHEN new.listed BEGIN INSERT INTO changes (id) VALUES (new.id); END;
CREATE TRIGGER game_changed AFTER UPDATE ON games WHEN old.listed OR new.listed BEGIN INSERT INTO changes (id) VALUES (new.id); END;
CREATE TRIGGER game_removed AFTER DELETE ON games WHEN old.listed BEGIN INSERT INTO changes (id) VALUES (old.id); END;
CREATE TRIGGER changes_trimmed AFTER INSERT ON changes WHEN new.number % 100 = 0 BEGIN DELETE FROM changes WHERE number < new.number - 1000; END;
