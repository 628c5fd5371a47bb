INSERT INTO note VALUES ('welcome');
