-- From version 1 to 2. A game of Tetris has its one player as low, high and first, and its deal as number.
ALTER TABLE games ADD COLUMN tetris_rows INTEGER;
ALTER TABLE games ADD COLUMN tetris_pieces INTEGER;
