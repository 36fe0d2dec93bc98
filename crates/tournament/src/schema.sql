-- The results database, version 1. Events, entrants and rounds are numbered from 0.
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE events (id INTEGER PRIMARY KEY, game TEXT NOT NULL, seconds REAL NOT NULL);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    player TEXT NOT NULL,
    is_challenger INTEGER NOT NULL
);
-- The draw of each knockout or Swiss round. A bye has no high.
CREATE TABLE slots (
    event INTEGER NOT NULL REFERENCES events,
    round INTEGER NOT NULL,
    place INTEGER NOT NULL,
    low INTEGER NOT NULL REFERENCES entrants,
    high INTEGER REFERENCES entrants,
    PRIMARY KEY (event, round, place)
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    event INTEGER NOT NULL REFERENCES events,
    round INTEGER NOT NULL,
    low INTEGER NOT NULL REFERENCES entrants,
    high INTEGER NOT NULL REFERENCES entrants,
    number INTEGER NOT NULL,
    first INTEGER NOT NULL CHECK (first IN (low, high)),
    half_points INTEGER NOT NULL CHECK (half_points IN (0, 1, 2)), -- the first player's
    reason TEXT NOT NULL,
    moves TEXT NOT NULL, -- from the game's start, parted by semicolons
    detail TEXT, -- this and the next two describe a forfeit
    output TEXT,
    stderr TEXT,
    UNIQUE (event, round, low, high, number)
);
