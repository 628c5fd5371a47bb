package library;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import jakarta.inject.Named;

public record ShelfCell(CellContext ctx, @Named("GREETING") String greeting) implements Cell, Books.Shelf {
    @Override
    public Books.Book add(Books.Book book) {
        ctx.storage().put("last", book);
        return new Books.Book(greeting + " " + book.title());
    }
}
