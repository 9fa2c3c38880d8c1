/** Internal: the parts of {@code page-small}. */
@NullMarked
package pagedyno.codec.columnar.small;

import org.jspecify.annotations.NullMarked;
