-- A database as version 0.3.0 wrote it. Never regenerate this file: add one for a new format.
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE TABLE records (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            session_id TEXT NOT NULL,
            turn_id TEXT NOT NULL,
            created INTEGER NOT NULL,
            label TEXT NOT NULL,
            total INTEGER NOT NULL,
            cited INTEGER NOT NULL,
            unretrieved TEXT NOT NULL,
            chat TEXT NOT NULL,
            imported INTEGER NOT NULL
        );
CREATE TABLE sources (
            number INTEGER PRIMARY KEY,
            record INTEGER NOT NULL REFERENCES records (number),
            url TEXT NOT NULL,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            domain TEXT NOT NULL,
            tools TEXT NOT NULL,
            queries TEXT NOT NULL,
            cited INTEGER NOT NULL,
            read INTEGER NOT NULL
        );
CREATE VIRTUAL TABLE sources_fts USING fts5 (
            title, snippet, url, queries,
            content = '', tokenize = 'porter unicode61 remove_diacritics 2'
        );
CREATE INDEX "idx_records_created"
    ON "records" ("created");
CREATE INDEX "idx_records_session_id"
    ON "records" ("session_id");
CREATE INDEX "idx_records_chat_created"
    ON "records" ("chat", "created");
CREATE INDEX "idx_records_imported_created"
    ON "records" ("imported", "created");
CREATE INDEX "idx_sources_record"
    ON "sources" ("record");
INSERT OR REPLACE INTO _sqlite_migrations VALUES (1, 'search-sources', '001_records', '2026-09-21 00:00:00+00:00');
INSERT OR REPLACE INTO records VALUES (1, 'ss-25062759aa58', 'first-format', 'turn-1', 1790000000, 'tides', 2, 1, '["https://nowhere.example/x"]', 'local', 0);
INSERT OR REPLACE INTO sources VALUES (1, 1, 'https://baike.example/item/%E6%BD%AE%E6%B1%90', '潮汐的原理', '海水的涨落。', 'baike.example', '["web_search"]', '["tides"]', 1, 0);
INSERT OR REPLACE INTO sources VALUES (2, 1, 'https://tides.example/spring', 'Spring tides', 'Near the full moon, says a ｃａｆé.', 'tides.example', '["web_search","web_extract"]', '["tides"]', 0, 1);
INSERT OR REPLACE INTO sources_fts_data VALUES (1, X'02070C0802');
INSERT OR REPLACE INTO sources_fts_data VALUES (10, X'000000000101010001010101');
INSERT OR REPLACE INTO sources_fts_data VALUES (137438953473, X'00000108023061020601010701046261696B0106010202010463616665020601010801066578616D706C01060102030106010203010466756C6C020601010401046974656D010601020401046D6F6F6E020601010501046E65617202060101020103736169020601010602057072696E670208020102040103746865020601010302036964650106010302010E030102020103020106E58E9FE790860102050106E6B0B4E79A8401060101030202B19001060102060403E79A840102030205B5B7E6B0B401060101020205B6A8E890BD01060101050205BDAEE6B1900108020102050103E7908601020602059A84E58E9F0102040403E6B6A801060101040103E890BD010601010604080B0B120B0B0B0B0A0D0A130B0D09080C0C0D080A0A');
INSERT OR REPLACE INTO sources_fts_idx VALUES (1, X'', 2);
INSERT OR REPLACE INTO sources_fts_docsize VALUES (1, X'05050501');
INSERT OR REPLACE INTO sources_fts_docsize VALUES (2, X'02070301');
INSERT OR REPLACE INTO sources_fts_config VALUES ('version', 4);
