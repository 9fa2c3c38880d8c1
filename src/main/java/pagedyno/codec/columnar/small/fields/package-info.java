/** Internal: {@code page-small}'s heap pages, field by field. */
@NullMarked
package pagedyno.codec.columnar.small.fields;

import org.jspecify.annotations.NullMarked;
