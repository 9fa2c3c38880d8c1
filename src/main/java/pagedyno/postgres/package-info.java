/**
 * Internal: the commands {@code wal} and {@code live}. They may use all but {@code cli}, and of {@code bench} only
 * the codec and delta suites.
 */
@NullMarked
package pagedyno.postgres;

import org.jspecify.annotations.NullMarked;
