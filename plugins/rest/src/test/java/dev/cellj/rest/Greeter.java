package dev.cellj.rest;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;

@Path("greet")
public final class Greeter {
    @Context
    UriInfo uri;

    @GET
    public String greet(@QueryParam("name") String name) {
        return uri.getPath() + " " + name;
    }
}
