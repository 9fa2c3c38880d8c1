/** Internal: the built-in data, users' files, and seeded samples of them. */
@NullMarked
package pagedyno.input.corpus;

import org.jspecify.annotations.NullMarked;
