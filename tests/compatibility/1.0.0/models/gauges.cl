/* Every ant works out a few sums from where it stands, and keeps them in its state.
 * A word that changed by one bit would change the hash. */

void patch_setup( Patch p, World *world )
{
	float r = distance( middle(p), world_middle(world) );
	float u = ( p.x + .5f ) / world_width( world ), v = ( p.y + .5f ) / world_height( world );
	bool on;
	if      ( param(shape) == shape_disc ) on = r < 9;
	else if ( param(shape) == shape_ring ) on = abs( r - 9 ) < 2;
	else                                   on = p.x == 20 || p.y == 15;
	set_field( world, height, on ? 5 : 1e-2 * r );
	set_field( world, light, luminance( picture_at( world, param(map), 1.2 * u - 0.1, v ) ) );
}

void patch_step( Patch p, World *world )
{
	Vec g = gradient( world, height, p );
	float up = max_direction( world, height, p ), down = min_direction( world, height, p );
	set_layer( world, slope, to_int( up + 8 * down + 1000 * g.x - 3000 * g.y ) );
}

float veer( World *w, float from, float to ) { return angle_between( from, to ); }

void red_ant_setup( RedAnt *me, World *world )
{
	move_to( world, me, own_patch( world, me ) );
}

void red_ant_step( RedAnt *me, World *world )
{
	Vec at = position( me );
	float x = random_between( world, -3, 3 ) * param(gain);
	float y = 0.1 + random( world ) * param(plain);

	me->powers = 0.5 * me->powers + sqrt( y ) + exp( x / 4 ) + log( y ) + pow( y, x / 3 ) + tanh( x );
	me->angles = 0.5 * me->angles + sin( x ) + cos( PI * y ) + tan( x / 10 ) + degrees( atan2( x, y ) )
	           + radians( heading( me ) );
	me->steps  = 0.5 * me->steps + abs( x ) + sign( x ) + min( x, y ) + max( x, y ) + clamp( x, -1, 1 )
	           + mix( x, y, 0.3 ) + smoothstep( -2, 2, x ) + floor( x ) + 2 * ceil( x ) + 4 * round( x )
	           + mod( floor( 8 * x ) / 8, 1.5 ) + round( -2.5 ) + round( 2.5 );
	me->whole  = ( me->whole + to_int( 10 * x ) + to_int( 3e9 ) / 1000000 + param(count) ) % 1000;

	Vec a = polar( 40 * x, y ), b = subtract( at, world_middle( world ) );
	me->vectors = 0.5 * me->vectors + dot( a, b ) + length( add( a, scale( b, 0.1 ) ) ) + distance( a, b )
	            + angle_of( a ) + veer( world, 100 * x, 50 * y );

	Vec4 q = rotate( param(tilt), vec4( a.x, a.y, x, 1 ) );
	Vec4 t = transform( param(warp), q ), k = param(weights);
	Quat tilted = param(tilt);
	Mat4 m = param(warp);
	me->turned = t.x * k.x + t.y * k.y + t.z * k.z + t.w * k.w + tilted.w + m.at[1][ id( me ) % 4 ];

	Picture chart = param(map);
	Colour c = picture_at( world, chart, at.x / world_width( world ), at.y / world_height( world ) );
	Vec4 parts = channels( brighten( blend( c, param(tint), 0.25 ), y ) );
	me->shade = parts.x + 2 * parts.y + 4 * parts.z + parts.w + luminance( rgb( y, 0.5, 0.1 ) )
	          + picture_width( world, chart ) + 100 * picture_height( world, param(map) )
	          + picture_width( world, param(spare) ) + luminance( picture_at( world, param(spare), 0.5, 0.5 ) );

	turn( world, me, ( param(mirror) ? -10 : 10 ) * x + dot( param(wind), polar( heading( me ) + 90, 20 ) ) );
	if ( !forward( world, me, y ) ) turn( world, me, 180 );
	for ( int f = 0; f < field_count; f++ )
		me->shade += field_at( world, f, ahead( world, me, 30, 2 ) );
	deposit( world, height, me, 0.05 * x );
}

Colour red_ant_colour( RedAnt *me, World *world ) { return brighten( param(tint), 1 - param(gloom) ); }
Colour patch_colour( Patch p, World *world ) { return field_colour( world, height, field_at( world, light, p ) ); }

float measure_powers ( RedAnt *me, World *world ) { return me->powers; }
float measure_angles ( RedAnt *me, World *world ) { return me->angles; }
float measure_steps  ( RedAnt *me, World *world ) { return me->steps; }
float measure_vectors( RedAnt *me, World *world ) { return me->vectors; }
float measure_turned ( RedAnt *me, World *world ) { return me->turned; }
float measure_shade  ( RedAnt *me, World *world ) { return me->shade; }
