/** Internal: reads WAL of PostgreSQL 13 to 19, from archives down to records, images and tuples. */
@NullMarked
package pagedyno.input.wal;

import org.jspecify.annotations.NullMarked;
