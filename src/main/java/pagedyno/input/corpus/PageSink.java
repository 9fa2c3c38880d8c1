package pagedyno.input.corpus;

/** Receives pages one by one. */
public interface PageSink {
    /** Says where the next page lies, in words that a message about it can use, and in which of the user's files, if any. */
    void nextIsFrom(String origin, String file);

    /** The array is the source's own, and changes after the call. */
    void page(String kind, byte[] page, int holeOffset, int holeLength);

    /** Ends a run of pages that one call may compress together: a file, or a WAL record. */
    void endOfRun();
}
