CREATE TABLE messages (
  id     INTEGER PRIMARY KEY,
  author TEXT    NOT NULL,
  text   TEXT    NOT NULL,
  millis INTEGER NOT NULL
) STRICT;
