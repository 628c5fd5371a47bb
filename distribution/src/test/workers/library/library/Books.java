package library;

import dev.cellj.api.CellNamespace;
import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Named;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

@Path("books")
public final class Books {
    private final CellNamespace<Shelf> shelves;
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private int starts;

    @Context
    UriInfo uri;

    public Books(@Named("SHELF") CellNamespace<Shelf> shelves) {
        this.shelves = shelves;
    }

    @PostConstruct
    void start() {
        starts++;
    }

    @PreDestroy
    void stop() {
        System.err.println("The books are closed");
    }

    @POST
    @Path("shelf/{name}")
    public Book add(@PathParam("name") String name, Book book) {
        return shelves.getByName(name).add(book);
    }

    @GET
    public JsonObject about(@Context Env env, @Context ExecutionContext ctx, @QueryParam("q") String query) {
        return Json.createObjectBuilder()
                .add(
                        "greeting",
                        ctx.async(() -> env.get("GREETING", String.class)).join())
                .add("starts", starts)
                .add("path", uri.getPath())
                .add("q", query)
                .build();
    }

    @GET
    @Path("raw")
    @Produces("application/json")
    public CompletionStage<String> raw() {
        return CompletableFuture.supplyAsync(() -> "[1]");
    }

    @POST
    @Path("echo")
    public InputStream echo(InputStream body) {
        return body;
    }

    @GET
    @Path("stream")
    public StreamingOutput stream() {
        return out -> {
            out.write('a');
            released.join();
            throw new IOException("broken on purpose");
        };
    }

    @GET
    @Path("release")
    public void release() {
        released.complete(true);
    }

    @GET
    @Path("fail")
    public void fail(@QueryParam("mapped") boolean mapped) {
        throw mapped ? new NoSuchElementException() : new IllegalStateException("thrown on purpose");
    }

    @GET
    @Path("locked")
    @RolesAllowed("librarian")
    public void locked() {}

    public record Book(@JsonbProperty("book_title") String title) {}

    public interface Shelf {
        Book add(Book book);
    }
}
