package pagedyno.postgres.advice.catalog;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks relations up in a catalogue, or in none. One that was since dropped or rewritten is not found, and keeps its number. */
public final class Names {
    private final Map<String, Catalog.Relation> byId = new HashMap<>();
    private final Map<String, Catalog.Relation> byFile = new HashMap<>();
    private final Map<String, List<Catalog.Relation>> indexesByTable = new HashMap<>();
    private final Map<String, String> databases;
    private final Set<String> readDatabases = new HashSet<>();
    private final String firstDatabase;

    public Names(@Nullable Catalog catalog) {
        databases = catalog == null ? Map.of() : catalog.databases();
        firstDatabase = catalog == null || catalog.relations().isEmpty()
                ? ""
                : catalog.relations().getFirst().database();
        for (Catalog.Relation relation : catalog == null ? List.<Catalog.Relation>of() : catalog.relations()) {
            byId.put(relation.id(), relation);
            readDatabases.add(relation.id().replaceFirst("/.*", ""));
            if (relation.file() != null) {
                byFile.putIfAbsent(relation.file(), relation);
            }
            if (relation.indexed() != null && relation.parent() != null) {
                indexesByTable
                        .computeIfAbsent(relation.parent(), _ -> new ArrayList<>())
                        .add(relation);
            }
        }
    }

    /** Such as 1663/5/16384. */
    static String file(long space, int file) {
        return Integer.toUnsignedString((int) space) + "/" + (space >>> 32) + "/" + Integer.toUnsignedString(file);
    }

    public boolean isEmpty() {
        return byId.isEmpty();
    }

    /** The one that {@code --connect} named; empty without a catalogue. */
    public String firstDatabase() {
        return firstDatabase;
    }

    public Optional<Catalog.Relation> find(String file) {
        return Optional.ofNullable(byFile.get(file));
    }

    /** Whether the catalogue has the relations of a file's database, so that a file which it lacks is gone. */
    public boolean knowsDatabaseOf(String file) {
        return readDatabases.contains(file.split("/", -1)[1]);
    }

    public String database(long oid) {
        return oid == 0 ? "shared catalogues" : databases.getOrDefault(Long.toString(oid), Long.toString(oid));
    }

    public List<Catalog.Relation> indexes(Catalog.Relation table) {
        return indexesByTable.getOrDefault(table.id(), List.of());
    }

    /** A partitioned table or index, for one of its parts; any other stands for itself. */
    public Catalog.Relation root(Catalog.Relation relation) {
        return relation.root() == null ? relation : byId.getOrDefault(relation.root(), relation);
    }

    /** A relation and, if it is partitioned, all of its parts, whether or not they wrote WAL. */
    public List<Catalog.Relation> withParts(Catalog.Relation whole) {
        List<Catalog.Relation> parts = new ArrayList<>(byId.values());
        parts.removeIf(part -> !whole.id().equals(part.root()) || part.equals(whole));
        parts.sort(Comparator.comparing(Catalog.Relation::label));
        parts.addFirst(whole);
        return parts;
    }

    public Optional<Catalog.Relation> withId(@Nullable String id) {
        return Optional.ofNullable(id).map(byId::get);
    }

    /** The relation, what it belongs to, and so on: a TOAST table's index has three, and a partitioned table ends them. */
    public List<Catalog.Relation> owners(Catalog.Relation relation) {
        List<Catalog.Relation> chain = new ArrayList<>(List.of(relation));
        while (chain.size() < 3 && byId.containsKey(chain.getLast().parent())) {
            chain.add(requireNonNull(byId.get(chain.getLast().parent())));
        }
        chain.add(root(chain.getLast()));
        return chain;
    }

    /** Whether a file has this number, or belongs to something of this name, with or without its schema. */
    public boolean matches(String file, String wanted) {
        return file.equals(wanted)
                || file.endsWith("/" + wanted)
                || find(file).stream()
                        .flatMap(relation -> owners(relation).stream())
                        .anyMatch(owner -> List.of(owner.label(), owner.name(), owner.quoted())
                                .contains(wanted));
    }
}
