/** API: the codecs that know the layout of a PostgreSQL page. */
@NullMarked
package pagedyno.codec.columnar;

import org.jspecify.annotations.NullMarked;
