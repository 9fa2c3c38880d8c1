package pagedyno.postgres.advice.tally;

/** The statements that write some records. Where the WAL cannot tell several apart, one constant names them all. */
enum Statement {
    /** The kind of work says all that is known. */
    ANY(""),
    INSERT("INSERT, MERGE, or a COPY that goes row by row"),
    UPSERT("INSERT ... ON CONFLICT"),
    COPY("COPY"),
    UPDATE("UPDATE, MERGE or ON CONFLICT DO UPDATE"),
    MOVE("an UPDATE or MERGE that moves rows between partitions"),
    DELETE("DELETE or MERGE"),
    LOCK("SELECT FOR UPDATE or FOR SHARE, a foreign key's check, or a row trigger"),
    FILL("CREATE TABLE AS, SELECT INTO, an ALTER TABLE that rewrites, or an INSERT or COPY after CREATE or TRUNCATE"),

    /** The same where no catalogue says what the file is. */
    FILL_UNKNOWN(
            "CREATE TABLE AS, SELECT INTO, CREATE or REFRESH MATERIALIZED VIEW, an ALTER TABLE that rewrites, or an INSERT or COPY after CREATE or TRUNCATE"),
    REFRESH("CREATE or REFRESH MATERIALIZED VIEW"),
    REFRESH_CONCURRENTLY("REFRESH MATERIALIZED VIEW CONCURRENTLY"),
    REWRITE("VACUUM FULL, CLUSTER or ALTER TABLE ... SET TABLESPACE"),
    BUILD("CREATE INDEX, REINDEX, ALTER INDEX ... SET TABLESPACE, or an ALTER TABLE that adds a key"),
    CREATE_DATABASE("CREATE DATABASE"),
    VACUUM("VACUUM"),

    /** Changes to an index outside of any transaction. */
    UPKEEP("VACUUM, or CREATE INDEX or REINDEX with CONCURRENTLY"),
    READ("a statement that read the rows");

    final String words;

    Statement(String words) {
        this.words = words;
    }
}
