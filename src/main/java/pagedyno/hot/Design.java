package pagedyno.hot;

/** Which PostgreSQL a table behaves like. */
public enum Design {
    /** Today's, with heap-only tuples. */
    HOT,

    /** Today's, where an index bars them. It still prunes. */
    NO_HOT,

    /** That of 2007, before either. Its B-tree does not look for dead duplicates before a split. */
    OF_2007
}
