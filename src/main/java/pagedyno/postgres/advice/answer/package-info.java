/** Internal: the fields that a {@code wal} run adds to its result file. */
@NullMarked
package pagedyno.postgres.advice.answer;

import org.jspecify.annotations.NullMarked;
