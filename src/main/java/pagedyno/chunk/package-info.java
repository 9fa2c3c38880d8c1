/** API: content-defined chunking. */
@NullMarked
package pagedyno.chunk;

import org.jspecify.annotations.NullMarked;
