package notes;

import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.jdbc.CellDataSource;
import dev.cellj.api.schema.Migrations;
import dev.cellj.api.web.Call;
import dev.cellj.api.web.Router;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

public final class Notebook implements Cell {
    private static final Migrations SCHEMA = Migrations.fromResources(Notebook.class, "db");
    private static final Router<Notebook> ROUTES = Router.<Notebook>create().get("/count/{text}", Notebook::count);

    private final DataSource database;

    public Notebook(CellContext ctx) {
        SCHEMA.apply(ctx.storage());
        database = CellDataSource.of(ctx.storage());
    }

    @Override
    public Response fetch(Request request) throws Exception {
        return ROUTES.route(this, request);
    }

    private Response count(Call call) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement query = connection.prepareStatement("SELECT count(*) FROM note WHERE text = ?")) {
            query.setString(1, call.param("text"));
            ResultSet rows = query.executeQuery();
            rows.next();
            return Response.text(rows.getString(1));
        }
    }
}
