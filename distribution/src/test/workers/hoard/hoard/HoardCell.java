package hoard;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Storage;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Stores 200 KB of noise, and checks it. */
public final class HoardCell implements Cell {
    private final Storage storage;
    private int calls;

    public HoardCell(CellContext ctx) {
        storage = ctx.storage();
    }

    @Override
    public Response fetch(Request request) {
        calls++;
        byte[] noise = new byte[200_000];
        new SplittableRandom(Long.parseLong(request.query("seed").orElseThrow())).nextBytes(noise);
        return Response.text(
                switch (request.path()) {
                    case "/write" -> {
                        storage.put("noise", noise);
                        yield "written";
                    }
                    case "/read" ->
                        Arrays.equals(storage.get("noise", byte[].class).orElseThrow(), noise) ? "intact" : "wrong";
                    default -> Integer.toString(calls);
                });
    }
}
