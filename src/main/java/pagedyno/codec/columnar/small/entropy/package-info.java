/** Internal: Huffman codes and the LZ parse of {@code page-small}. */
@NullMarked
package pagedyno.codec.columnar.small.entropy;

import org.jspecify.annotations.NullMarked;
