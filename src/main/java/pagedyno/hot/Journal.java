package pagedyno.hot;

/** Is told of each change that a server would log, once the pages show it. Timed runs keep none. */
interface Journal {
    Journal NONE = new Journal() {};

    default void created(byte[] page) {}

    default void updated(byte[] oldPage, int oldItem, byte[] newPage, int newItem) {}

    default void pruned(byte[] page, int redirected, int dead, int unused) {}

    default void indexed(byte[] page, int itemSize) {}

    default void split(byte[] left, byte[] right) {}

    default void deleted(byte[] page, int items) {}

    default void committed() {}
}
