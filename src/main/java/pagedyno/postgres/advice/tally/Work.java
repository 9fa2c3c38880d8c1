package pagedyno.postgres.advice.tally;

import java.util.Arrays;
import java.util.Optional;
import pagedyno.input.wal.RecordTypes;

/** The kinds of work that write WAL, in an operator's words. The first whose pattern fits a record's type takes it. */
enum Work {
    OLD_ROWS(
            "",
            "whole old rows of %s, which REPLICA IDENTITY FULL logs",
            "Each update and delete logs the row as it was, with its TOAST values. A replica identity by a key does not."),
    IMAGES(
            "",
            "page images of %s",
            "A page is logged whole at its first change after each checkpoint, so changes that are spread over many pages cost most. Without this statement, any other change of the page would log it."),
    INDEX_IMAGES(
            "",
            "page images of the indexes of %s",
            "An index page is logged whole at its first change after each checkpoint. Changes all over an index, as with random keys, reach the most pages. Without this statement, any other change of the page would log it."),
    SPLIT_IMAGES(
            "",
            "split pages of the indexes of %s",
            "GIN and hash indexes log the pages of each split whole, whatever the checkpoints."),
    HINT_IMAGES(
            "XLOG/FPI_FOR_HINT",
            "page images of %s for hint bits",
            "With checksums or wal_log_hints, the first read of newly written rows logs their pages. That is no reason to give up checksums, and a page that changes much later would be logged anyway."),
    LARGE_VALUES(
            "",
            "large values of %s, in its TOAST table",
            "A value of more than about 2 KB is kept in pieces, and all are written again when the value changes or its table is rewritten."),
    NEW_PAGES(
            "XLOG/FPI|Heap2/REWRITE|Hash/INIT.*|BRIN/CREATE_INDEX",
            "whole new pages of %s",
            "Whatever builds or copies a file logs every page of it."),
    INSERTS("Heap/(INSERT.*|HEAP_CONFIRM)|Heap2/MULTI_INSERT.*", "new rows of %s", "Each new row is logged whole."),
    UPDATES(
            "Heap/(HOT_)?UPDATE.*",
            "updated rows of %s",
            "Each update logs a new version of the row, even if no value changed, and locks a row that has to leave its page."),
    DELETES(
            "Heap/DELETE",
            "deleted rows of %s",
            "Each row that leaves a table or a partition is logged. Emptying or dropping a whole one logs no rows."),
    ROW_LOCKS(
            "Heap/LOCK|Heap2/LOCK_UPDATED",
            "row locks on %s",
            "SELECT FOR UPDATE or FOR SHARE locks each row that it meets. So do the foreign key checks of INSERT, COPY, UPDATE and DELETE, a row trigger, and ON CONFLICT DO UPDATE, even where the row stays unchanged."),
    SHARED_LOCKS(
            "MultiXact/.*",
            "lists of transactions that lock the same row",
            "Transactions or savepoints share a lock, often through foreign keys to a few busy rows. Each new one logs the whole list."),
    PRUNING(
            "Heap2/(PRUNE|PRUNE_ON_ACCESS|CLEAN)|Btree/DELETE|Gist/DELETE|Hash/VACUUM_ONE_PAGE",
            "clearing dead rows from %s",
            "Whatever visits a page removes the versions that earlier updates, deletes and rollbacks left there."),
    VACUUM(
            "Heap2/(PRUNE_VACUUM.*|VACUUM|FREEZE_PAGE|VISIBLE|CLEANUP_INFO)|(Btree|Gin|SPGist)/VACUUM.*"
                    + "|Btree/(UNLINK.*|MARK.*|META_CLEANUP)|Gin/DELETE_PAGE|Gist/PAGE_DELETE|Hash/(DELETE|SQUEEZE_PAGE)",
            "VACUUM of %s",
            "VACUUM logs each page that it cleans or freezes, and the whole page if that is its first change after a checkpoint."),
    INDEX_ENTRIES(
            "(Btree|Hash|Gin|Gist|SPGist|BRIN)/(?!UNKNOWN).*",
            "index entries of %s",
            "An index gets an entry for each new row and each update that is not HOT; a GIN index one for each word or key."),
    EXTENSION_PAGES(
            "Generic/.*",
            "pages of %s that an extension changes",
            "Extensions such as bloom and pgvector log the changed bytes of their index pages."),
    SEQUENCES("Sequence/LOG", "the sequence %s", "nextval logs every 33rd value, and setval each call."),
    SCHEMA_CHANGES(
            "Transaction/INVALIDATION|Heap2/NEW_CID|Heap/(INPLACE|TRUNCATE)|Standby/(LOCK|INVALIDATIONS)"
                    + "|(Storage|RelMap|Database|Tablespace)/(?!UNKNOWN).*",
            "changes to the system catalogues",
            "CREATE, ALTER, DROP, TRUNCATE, REINDEX, GRANT, REVOKE, COMMENT and ANALYZE write them, for temporary tables too."),
    LARGE_OBJECTS("", "large objects", "The lo_ functions keep their data in pg_largeobject, in rows of 2 KB."),
    COMMITS(
            "(Transaction|CLOG|CommitTs)/(?!UNKNOWN).*",
            "the ends of transactions",
            "Each commit, rollback and PREPARE is logged, with its savepoints and the tables that it made or dropped."),
    MESSAGES(
            "LogicalMessage/.*",
            "messages for logical decoding",
            "The application or an extension calls pg_logical_emit_message."),
    ORIGINS(
            "ReplicationOrigin/.*",
            "the progress of replication origins",
            "A subscriber or a replication tool records how far it has come."),
    HOUSEKEEPING(
            "XLOG/(?!UNKNOWN).*|Standby/RUNNING_XACTS",
            "the server's own bookkeeping",
            "Checkpoints, segment switches and lists of running transactions are logged even where nothing else happens.");

    private final String types;
    final String words;
    final String why;

    Work(String types, String words, String why) {
        this.types = types;
        this.words = words;
        this.why = why;
    }

    /** Takes a name of {@link RecordTypes}. */
    static Optional<Work> of(String type) {
        return Arrays.stream(values()).filter(work -> type.matches(work.types)).findFirst();
    }

    /** An image counts as this work where only this work would have touched its page. */
    Work ofImage(boolean inIndex, boolean isForced) {
        if (this == VACUUM || this == NEW_PAGES || this == EXTENSION_PAGES) {
            return this;
        }
        return !inIndex ? IMAGES : isForced ? SPLIT_IMAGES : INDEX_IMAGES;
    }

    boolean namesTable() {
        return words.contains("%s");
    }
}
