/** Internal: the {@code wal} command, which reads WAL once and shows how to write less of it. */
@NullMarked
package pagedyno.postgres.advice;

import org.jspecify.annotations.NullMarked;
