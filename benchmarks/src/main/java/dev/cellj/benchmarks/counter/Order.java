package dev.cellj.benchmarks.counter;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A record of mixed fields, about 1 KB as JSON. Its twin is {@code ORDER} in {@code workerd/counter.js}. */
public record Order(
        String id,
        long placedAtMillis,
        boolean paid,
        double total,
        List<String> tags,
        Map<String, String> address,
        List<Line> lines,
        String note) {
    static final Order SAMPLE = new Order(
            "7f3c9a52-1b4e-4d86-9c07-e5a2d8f61b30",
            1_798_761_600_000L,
            true,
            412.75,
            List.of("priority", "gift", "returning", "newsletter"),
            Map.of("street", "12 Harbour Road", "city", "Wellington", "postcode", "6011", "country", "NZ"),
            IntStream.rangeClosed(1, 8)
                    .mapToObj(n -> new Line("SKU-0000" + n, "Catalogue item " + n, n, n + 0.25))
                    .toList(),
            "Leave the parcel at the side door. ".repeat(5));

    /** A check that is cheap enough for every request. */
    boolean resembles(Order other) {
        return id.equals(other.id)
                && note.equals(other.note)
                && lines.getLast().price() == other.lines.getLast().price();
    }

    public record Line(String sku, String title, int quantity, double price) {}
}
