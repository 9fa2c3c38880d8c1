/** Internal: {@code page-small}'s byte planes, for indexes and all else that is no plain heap page. */
@NullMarked
package pagedyno.codec.columnar.small.planes;

import org.jspecify.annotations.NullMarked;
